"use client";
import type { EntryView } from "@checkweigh/api";
import type { Verb } from "@checkweigh/domain";
import { Lock } from "lucide-react";
import { useId, useRef, useState, type ReactNode } from "react";
import { Problem } from "@/ui/problem";
import { useAnswer } from "./use-answer";
import { VerbButtons } from "./verb-buttons";
import { missingText, textBoxOf } from "./verbs";

const LEADING: Verb[] = ["approve", "answer", "verifyAgain", "retry"];

export function Decide({ entry, subject }: { entry: EntryView; subject: string }): ReactNode {
  const { isBusy, answer } = useAnswer(entry.id, subject);
  const [missing, setMissing] = useState<string | null>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const hintId = useId();
  const box = textBoxOf(entry);

  const verbs = entry.verbs.filter((verb) => !entry.barred?.verbs.includes(verb));
  const lock = entry.barred && (
    <p className="flex items-center gap-2 text-[13px] text-soft">
      <Lock className="size-3.5" />
      {entry.verbs.includes("approve") ? "Approving" : "Deciding"} this takes the {entry.barred.needs} role.
    </p>
  );
  if (entry.verbs.length === 0)
    return <p className="text-[13px] text-soft">This leaves the inbox once its cause is mended.</p>;
  if (verbs.length === 0) return lock;

  function pick(verb: Verb): void {
    const text = input.current?.value.trim();
    const lack = text ? null : missingText(entry, verb);
    setMissing(lack);
    if (lack) input.current?.focus();
    else answer(verb, text);
  }

  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-start gap-2">
        {box && (
          <div className="min-w-0 flex-1 basis-80">
            <textarea
              ref={input}
              rows={1}
              aria-label={box.label}
              placeholder={box.label}
              aria-describedby={hintId}
              aria-invalid={missing !== null}
              onChange={() => setMissing(null)}
              className="field block field-sizing-content max-h-60 w-full resize-none leading-5.5 aria-invalid:border-bad"
            />
            <p id={hintId} className="mt-1.5 text-xs text-soft">
              {box.hint}
            </p>
          </div>
        )}
        <VerbButtons
          verbs={verbs}
          primary={LEADING.find((verb) => entry.verbs.includes(verb))}
          disabled={isBusy}
          onPick={pick}
        />
      </div>
      {lock}
      {missing && <Problem>{missing}</Problem>}
    </div>
  );
}
