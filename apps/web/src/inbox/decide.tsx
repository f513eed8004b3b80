"use client";
import type { EntryView } from "@checkweigh/api";
import type { Verb } from "@checkweigh/domain";
import { Lock } from "lucide-react";
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { Key } from "@/keyboard/key";
import { useScreenKeys } from "@/keyboard/use-screen-keys";
import { counted } from "@/text/format";
import { subjectOf } from "./kinds";
import { usePause } from "./pause-note";
import { useArmed } from "./use-armed";
import { useDecision, type DecisionProps } from "./use-decision";
import { VerbButtons } from "./verb-buttons";
import { textBoxOf, VERBS } from "./verbs";
import { WhyGone } from "./why-gone";

const LEADING: Verb[] = ["approve", "answer", "verifyAgain", "retry", "dismiss"];

interface Props extends DecisionProps {
  /** What the item asks now, if this card is gone. */
  successor?: { entry: EntryView; open?(): void };
}

/** The decision bar. Its height is the same whatever it has to say. */
export function Decide({ successor, ...props }: Props): ReactNode {
  const { card } = props;
  const { entry, isGone } = card;
  const { text, setText, comments, isBusy, isOff, whyApproveIsOff, lack, ...decision } = useDecision({
    ...props,
    onMoveOn() {
      // If no other entry waits, this one stays open, and J must not be typed into its box.
      if (hasKeys) leave();
      props.onMoveOn?.();
    },
  });
  const pause = usePause(entry.repo);
  const bar = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const hintId = useId();
  const box = textBoxOf(entry);
  const verbs = entry.verbs.filter((verb) => !entry.barred?.verbs.includes(verb));
  const primary = LEADING.find((verb) => entry.verbs.includes(verb));
  const hasKeys = props.onMoveOn !== undefined;

  // One box serves several verbs, so Ctrl Enter sends only the one for which the box was entered.
  const [writingFor, setWritingFor] = useState<Verb | null>(null);
  const sends = verbs.includes("answer") ? "answer" : writingFor;
  function writeFor(verb: Verb): void {
    input.current?.focus();
    setWritingFor(verb);
  }
  function leave(): void {
    bar.current
      ?.closest("article")
      ?.querySelector<HTMLElement>("[data-evidence]")
      ?.focus({ preventScroll: true });
  }
  function pick(verb: Verb, isByKey = false): void {
    if (!decision.pick(verb, isByKey)) writeFor(verb);
  }
  function onKeyInBox({ key, ctrlKey, metaKey, repeat }: KeyboardEvent): void {
    if (key === "Escape") leave();
    if (key === "Enter" && (ctrlKey || metaKey) && !repeat && sends) pick(sends, true);
  }

  const [isArmed, arm] = useArmed(() => primary && pick(primary, true));
  const mayLead = primary && verbs.includes(primary) && !isOff && !(primary === "approve" && whyApproveIsOff);
  useScreenKeys(
    hasKeys
      ? {
          a: () => (primary === "answer" ? writeFor(primary) : mayLead && arm()),
          r: () => writeFor(primary === "answer" ? primary : "reject"),
          o: () => successor?.open?.(),
        }
      : {},
  );

  function note(): ReactNode {
    if (isGone)
      return (
        <span className="font-medium text-ink">
          <WhyGone card={card} successor={successor?.entry} />{" "}
          {successor?.open && (
            <button type="button" onClick={successor.open} className="text-accent underline">
              Open the new entry
            </button>
          )}
        </span>
      );
    if (isArmed && primary)
      return (
        <span className="font-medium text-accent">
          Press Enter to {VERBS[primary].name.toLowerCase()} {subjectOf(entry)}. Any other key cancels.
        </span>
      );
    if (lack)
      return (
        <span role="alert" className="font-medium text-bad">
          {lack}
        </span>
      );
    if (entry.barred)
      return (
        <>
          <Lock className="mr-2 inline size-3.5" />
          {entry.verbs.includes("approve") ? "Approving" : "Deciding"} this takes the {entry.barred.needs}{" "}
          role.
        </>
      );
    if (entry.verbs.length === 0) return "This leaves the inbox once its cause is mended.";
    const warning =
      whyApproveIsOff ?? (pause && entry.item && `${pause} What you decide waits until it resumes.`);
    if (warning) return <span className="font-medium text-warn">{warning}</span>;
    return comments > 0 ? `Reject sends the agent your ${counted(comments, "comment")} on lines.` : box?.hint;
  }

  const keys = sends
    ? [{ press: "Ctrl Enter", verb: sends }]
    : [
        { press: "A Enter", verb: primary },
        { press: "R", verb: "reject" as const },
      ];
  return (
    <div ref={bar} role="group" aria-label="Decision" className="space-y-1.5">
      <div className="flex h-5 items-center gap-3 text-xs text-soft">
        <p className="flex-1 truncate">
          <b className="font-medium text-ink">{subjectOf(entry)}</b> {entry.item?.title}
        </p>
        {hasKeys &&
          !isGone &&
          keys.map(
            ({ press, verb }) =>
              verb &&
              verbs.includes(verb) && (
                <span key={verb} className="flex items-center gap-1.5 max-md:hidden">
                  <Key>{press}</Key>
                  {VERBS[verb].name}
                </span>
              ),
          )}
      </div>
      {verbs.length > 0 && (
        <div className="flex flex-wrap items-end justify-end gap-2">
          {/* It stays editable when the card is gone: keys typed a moment too late must not become shortcuts. */}
          {box && (
            <textarea
              ref={input}
              rows={1}
              aria-label={box.label}
              placeholder={box.label}
              aria-describedby={hintId}
              aria-invalid={lack !== null}
              readOnly={isBusy}
              value={text}
              onChange={({ target }) => setText(target.value)}
              onKeyDown={onKeyInBox}
              onBlur={() => setWritingFor(null)}
              className="field block field-sizing-content max-h-[25dvh] min-w-0 flex-1 basis-40 resize-none leading-5.5 aria-invalid:border-bad"
            />
          )}
          <VerbButtons
            verbs={verbs}
            primary={primary}
            disabled={isOff}
            withheld={whyApproveIsOff ? "approve" : undefined}
            onPick={pick}
          />
        </div>
      )}
      <p id={hintId} aria-live="polite" className="h-8 text-xs text-soft xl:h-4">
        {note()}
      </p>
    </div>
  );
}
