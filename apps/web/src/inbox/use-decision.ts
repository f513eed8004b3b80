"use client";
import type { Verb } from "@checkweigh/domain";
import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { useDiffState, type DiffState } from "@/steps/diff-loading";
import { withComments, written } from "@/steps/line-comments";
import { useLineComments } from "@/steps/use-line-comments";
import { useDraft } from "@/ui/use-draft";
import type { Card } from "./cards";
import { subjectOf } from "./kinds";
import { useAnswer } from "./use-answer";
import { whyNotSent } from "./verbs";

/** A press this soon after an entry appears was meant for the one before it. */
const SETTLING_MS = 400;

/** These are followed by news about the same item, so the entry stays open. */
const STAYS: Verb[] = ["verifyAgain", "rollback"];

const WHY_OFF: Record<DiffState, string | null> = {
  loading: "Approve is off until the diff has loaded.",
  failed: "Approve is off because the diff could not be loaded. Reload it above.",
  loaded: null,
};

export interface DecisionProps {
  card: Card;
  onAnswered(verb: Verb): void;
  /** Follows a decision by keyboard, if the entry is still open. Without it, the entry has no shortcuts. */
  onMoveOn?(): void;
}

interface Decision {
  text: string;
  setText(text: string): void;
  /** How many comments on lines would go with a rejection. */
  comments: number;
  isBusy: boolean;
  isOff: boolean;
  whyApproveIsOff: string | null;
  /** Why the last pick was not sent. */
  lack: string | null;
  /** False if the verb's text has to be seen to first. */
  pick(verb: Verb, isByKey: boolean): boolean;
}

/** An item's next entry of this kind has another id, and takes the text over. */
export const textDraftOf = ({ kind, item, id }: Card["entry"]): string => `${kind}:${item?.id ?? id}`;

/** One card's answer: its drafts, when it may be given, and its sending. */
export function useDecision({ card: { entry, isGone }, onAnswered, onMoveOn }: DecisionProps): Decision {
  const { isBusy, send } = useAnswer(entry.id, subjectOf(entry));
  const [text, setText] = useDraft(textDraftOf(entry));
  const lines = useLineComments(entry.isSentBack ? entry.stream : null);
  const comments = written(lines.comments).length;
  const [lack, setLack] = useState<{ why: string; of: string } | null>(null);
  const whole = withComments(text, lines.comments);

  const [isSettling, setSettling] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setSettling(false), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);

  // It is an effect, so that it does not run once the person has opened another entry.
  const [decidedByKey, setDecidedByKey] = useState(0);
  const moveOn = useEffectEvent(() => onMoveOn?.());
  useEffect(() => void (decidedByKey > 0 && moveOn()), [decidedByKey]);

  const step = entry.kind === "approval" && entry.verbs.includes("approve") ? entry.step : null;
  const diff = useDiffState(step?.hasCode ? [step.id] : []);
  // The diff is shown together with the pull request's checks and comments.
  const pull = useQuery(trpc.steps.pull.queryOptions(step?.hasCode ? { id: step.id } : skipToken, IMMUTABLE));
  const whyApproveIsOff =
    WHY_OFF[pull.isError ? "failed" : step?.hasCode && pull.isPending ? "loading" : diff];
  const isOff = isBusy || isGone || isSettling;

  function pick(verb: Verb, isByKey: boolean): boolean {
    if (isOff || (verb === "approve" && whyApproveIsOff)) return true;
    const sent = verb === "reject" ? whole : verb === "abandon" ? "" : text.trim();
    const why = whyNotSent(entry, verb, sent, comments);
    setLack(why ? { why, of: whole } : null);
    if (why) return false;
    void send(verb, sent, () => {
      // Abandoning sends no answer to anyone, so the text is kept for a fresh start.
      if (verb !== "abandon") setText("");
      if (verb === "reject") lines.clear();
      onAnswered(verb);
      if (isByKey && !STAYS.includes(verb)) setDecidedByKey((count) => count + 1);
    });
    return true;
  }

  return {
    text,
    setText,
    comments,
    isBusy,
    isOff,
    whyApproveIsOff,
    lack: lack?.of === whole ? lack.why : null,
    pick,
  };
}
