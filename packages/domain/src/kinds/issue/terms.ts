import { DELIVERY_TRANSITIONS, type DeliveryFact } from "../../delivery/state";
import type { Reversal } from "../../item/aftermath";
import type { ItemEvent } from "../../item/events";
import type { Fact } from "../../item/facts";
import type { Decision } from "../../item/plan/plan";
import type { Purpose } from "../../item/terms";
import type { AttemptFact } from "./attempt/state";
import type { IntakeFact } from "./intake/state";
import type { OfferFact } from "./offers/state";

export const ISSUE_STAGES = [
  "backlog",
  "triage",
  "proposing",
  "phases",
  "ready",
  "assigned",
  "working",
  "landed",
  "bundled",
  "merged",
  "closed",
] as const;
export type IssueStage = (typeof ISSUE_STAGES)[number];

export const ISSUE_TRANSITIONS = {
  acknowledge: "work",
  triage: "work",
  propose: "work",
  reviewProposal: "work",
  adoptProposal: "work",
  filePhases: "work",
  startPhases: "work",
  closeParent: "close",

  assign: "work",
  implement: "work",
  ask: "work",
  publish: "work",
  openPull: "work",
  describePull: "work",
  reviewWork: "work",
  overruleReview: "work",
  resolveConflicts: "work",
  repairLabels: "work",
  restoreBranch: "work",
  land: "work",
  landEmpty: "close",
  acceptUnproven: "work",
  ...DELIVERY_TRANSITIONS,

  move: "work",
  reset: "windDown",
  tellDrop: "windDown",
  finish: "windDown",
  withdraw: "windDown",
  collectBranch: "windDown",
  reopen: "windDown",
} satisfies Record<string, Purpose>;

type RevertedFact =
  | { type: "merge.reverted"; pull: number; revertPull: number }
  | { type: "issue.recalled"; reversal: Reversal }
  | { type: "issue.reopened" };

export interface IssueTerms {
  stage: IssueStage;
  transition: keyof typeof ISSUE_TRANSITIONS;
  fact:
    | IntakeFact
    | AttemptFact
    | DeliveryFact
    | OfferFact
    | RevertedFact
    | { type: "issue.boarded"; train: number }
    /** `peopleMs` is how much of its time aboard the train spent waiting for people. */
    | { type: "issue.alighted"; peopleMs: number };
}

export type IssueFact = Fact<IssueTerms>;
export type IssueEvent = ItemEvent<IssueTerms>;
export type IssueDecision = Decision<IssueTerms>;
