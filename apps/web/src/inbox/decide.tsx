"use client";
import type { Verb } from "@checkweigh/domain";
import { Lock } from "lucide-react";
import { useId, useRef, useState, type ReactNode } from "react";
import { useDiffState, type DiffState } from "@/steps/diff-loading";
import type { Card } from "./cards";
import { useAnswer } from "./use-answer";
import { VerbButtons } from "./verb-buttons";
import { missingText, textBoxOf } from "./verbs";
import { WhyGone } from "./why-gone";

const LEADING: Verb[] = ["approve", "answer", "verifyAgain", "retry"];

const WHY_OFF: Record<DiffState, string | null> = {
  loading: "Approve is off until the diff has loaded.",
  failed: "Approve is off because the diff could not be loaded. Reload it above.",
  loaded: null,
};

export function Decide({ card, subject }: { card: Card; subject: string }): ReactNode {
  const { entry, isGone } = card;
  const { isBusy, answered, answer } = useAnswer(entry.id, subject);
  const [missing, setMissing] = useState<string | null>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const hintId = useId();
  const box = textBoxOf(entry);

  const verbs = entry.verbs.filter((verb) => !entry.barred?.verbs.includes(verb));
  const whyOff =
    WHY_OFF[useDiffState(verbs.includes("approve") && entry.step?.hasCode ? [entry.step.id] : [])];

  function note(): ReactNode {
    if (isGone)
      return (
        <span className="font-medium text-ink">
          <WhyGone card={card} answered={answered} />
        </span>
      );
    if (missing)
      return (
        <span role="alert" className="font-medium text-bad">
          {missing}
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
    return whyOff ? <span className="font-medium text-warn">{whyOff}</span> : box?.hint;
  }

  function pick(verb: Verb): void {
    const text = input.current?.value.trim();
    const lack = text ? null : missingText(entry, verb);
    setMissing(lack);
    if (lack) input.current?.focus();
    else answer(verb, text);
  }

  return (
    <div className="space-y-1.5">
      {verbs.length > 0 && (
        <div className="flex flex-wrap items-start gap-2">
          {/* It stays editable when the card is gone: keys typed a moment too late must not become shortcuts. */}
          {box && (
            <textarea
              ref={input}
              rows={1}
              aria-label={box.label}
              placeholder={box.label}
              aria-describedby={hintId}
              aria-invalid={missing !== null}
              onChange={() => setMissing(null)}
              className="field block field-sizing-content max-h-60 min-w-0 flex-1 basis-80 resize-none leading-5.5 aria-invalid:border-bad"
            />
          )}
          <VerbButtons
            verbs={verbs}
            primary={LEADING.find((verb) => entry.verbs.includes(verb))}
            disabled={isBusy || isGone}
            withheld={whyOff ? "approve" : undefined}
            onPick={pick}
          />
        </div>
      )}
      {/* Every note shares this room, so that the card's height is the same whichever it shows. */}
      <p id={hintId} aria-live="polite" className="h-8 text-xs text-soft lg:h-4">
        {note()}
      </p>
    </div>
  );
}
