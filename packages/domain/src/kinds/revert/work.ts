import { DELIVERY_TRANSITIONS, NO_DELIVERY, type Delivery, type DeliveryFact } from "../../delivery/state";
import { evolveDelivery } from "../../delivery/evolve";
import type { Failure, OwnMerge, Reversal } from "../../item/aftermath";
import type { ItemEvent } from "../../item/events";
import type { Decision } from "../../item/plan/plan";
import type { ItemState } from "../../item/state";
import type { Purpose } from "../../item/terms";
import type { Feedback } from "../../rules/prompts/feedback";
import type { Stamp } from "../../words/decider";
import type { Instant } from "../../words/instant";

/** The merge with which checks began to fail. */
export interface Culprit {
  merge: OwnMerge;
  /** The base's commit before it. */
  from: string;
  checks: string[];
  failures: Feedback[];
  /** False if the first failure had to count, since no second result came. */
  failedTwice: boolean;
}

/** One time that a base turned red after a merge of ours, whether or not it comes to a revert. */
export interface RevertWork {
  base: string;
  failures: Failure[];
  /** The failed attempts, by check id, for which a second try has been asked. */
  tries: { sha: string; names: string[]; checkIds: string[]; at: Instant }[];
  culprit: Culprit | null;
  /** What we last put on its branch. */
  pushed: { tree: string; at: Instant } | null;
  delivery: Delivery;
  /** `rule` is the one to suspend. */
  merged: { pull: number; commit: string; rule: OwnMerge["rule"]; at: Instant } | null;
  /** A step that closes its pull request has been judged, or has failed. */
  wasCalledOff: boolean;
}

type RevertFact =
  | { type: "revert.called"; base: string; failures: Failure[] }
  | { type: "revert.triedAgain"; sha: string; names: string[]; checkIds: string[] }
  | { type: "revert.blamed"; culprit: Culprit }
  | { type: "revert.pushed"; tree: string }
  | { type: "revert.opened"; pull: number }
  | { type: "revert.merged"; pull: number; commit: string; rule: OwnMerge["rule"] };

export const REVERT_TRANSITIONS = {
  rerunBase: "work",
  buildRevert: "work",
  ...DELIVERY_TRANSITIONS,
  clearRevert: "windDown",
  withdrawRevert: "windDown",
} satisfies Record<string, Purpose>;

export interface RevertTerms {
  stage: "triage" | "working" | "landed";
  transition: keyof typeof REVERT_TRANSITIONS;
  fact: RevertFact | DeliveryFact;
}

export type RevertState = ItemState<RevertWork, RevertTerms>;
export type RevertDecision = Decision<RevertTerms>;

export const NO_REVERT: RevertWork = {
  base: "",
  failures: [],
  tries: [],
  culprit: null,
  pushed: null,
  delivery: NO_DELIVERY,
  merged: null,
  wasCalledOff: false,
};

/** Edits a draft of the state. */
export function evolveRevert(
  { work, step }: RevertState,
  event: ItemEvent<RevertTerms>,
  { at }: Stamp,
): void {
  evolveDelivery(work.delivery, event, step);
  switch (event.type) {
    case "revert.called":
      work.base = event.base;
      work.failures = event.failures;
      break;
    case "revert.triedAgain":
      work.tries.push({ sha: event.sha, names: event.names, checkIds: event.checkIds, at });
      break;
    case "revert.blamed":
      work.culprit = event.culprit;
      work.failures = work.failures.filter(({ name }) => event.culprit.checks.includes(name));
      break;
    case "revert.pushed":
      work.pushed = { tree: event.tree, at };
      break;
    case "revert.opened":
      work.delivery.pull = event.pull;
      break;
    case "revert.merged":
      work.merged = { pull: event.pull, commit: event.commit, rule: event.rule, at };
      break;
    case "item.retried":
      work.delivery.checks.rerunHead = null;
      break;
    case "step.judged":
    case "step.failed":
      if (step?.plan.transition === "withdrawRevert") work.wasCalledOff = true;
      break;
    default:
  }
}

/** The token keeps it apart from a branch that another installation left. */
export function revertBranch({ key, token }: RevertState): string {
  return `revert/${key.number}-${token.slice(0, 6)}`;
}

/** What each of the culprit's issues is to be told. Empty until the revert has merged. */
export function reversalsOf({ culprit, merged, base }: RevertWork): { issue: number; reversal: Reversal }[] {
  if (!culprit || !merged) return [];
  const { merge, from, checks, failures } = culprit;
  const shared = { base, checks, failures, from, to: merge.commit, isShared: merge.issues.length > 1 };
  return merge.issues.map(({ issue, pull }) => ({
    issue,
    reversal: { ...shared, pull, revertPull: merged.pull, train: merge.train },
  }));
}
