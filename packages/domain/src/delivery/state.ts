import type { OwnMerge } from "../item/aftermath";
import type { Purpose } from "../item/terms";
import type { Instant } from "../words/instant";
import { NO_PROVING, type ProofFact, type Proving } from "./proof-run";
import type { Remark } from "./remarks";

/** What a place in the merge queue was granted for. */
export interface Grant {
  sha: string;
  base: string;
  /** Absent if the plan that queued it did not rest on the change. */
  change?: string;
  approvedBy?: string | null;
  /** The ids of the remarks that its approver was shown. */
  remarks?: string[];
}

/** `asked` while our request, sent `at`, may not have arrived. A pull request that a person queued stays `none`. */
export type QueueEntry =
  | { status: "none" }
  | { status: "asked"; grant: Grant; at: Instant }
  | { status: "queued"; grant: Grant; at?: Instant };

/** Why a head's checks are not a pass. */
export interface ChecksGap {
  missing: string[];
  unpassed?: string[];
  message: string;
}

/** The failures that an agent was last asked to mend. */
export interface TriedChecks {
  head: string;
  failures: string[];
}

/** A merge of this head that we have asked the forge or its queue for. */
export interface SentMerge extends Pick<OwnMerge, "digest" | "rule"> {
  sha: string;
  /** It was asked for more than once, so a refusal may only mean that an earlier request has merged it. */
  isRepeated?: true;
}

/** What is remembered of a pull request on its way to a merge. */
export interface Delivery {
  pull: number | null;
  checks: {
    haveAppeared: boolean;
    /** The head whose failed jobs have been run again. */
    rerunHead: string | null;
    /** A check that fails here was failing on the base too. */
    wasBaseRed: boolean;
    tried: TriedChecks | null;
    /** Kept for the train that takes it. */
    gap: ChecksGap | null;
  };
  /** Kept for the train that takes it. */
  remarks: Remark[];
  queue: QueueEntry;
  sent: SentMerge | null;
  proof: Proving;
}

export type DeliveryFact =
  | ProofFact
  | { type: "checks.appeared" }
  | { type: "checks.judged"; gap: ChecksGap | null }
  | { type: "checks.rerun"; head: string }
  | { type: "checks.baseRed" }
  | { type: "checks.tried"; tried: TriedChecks }
  | { type: "pull.remarked"; remarks: Remark[] }
  | { type: "pull.enqueued"; sha: string; base: string }
  | { type: "pull.dequeued" };

export const DELIVERY_TRANSITIONS = { rerunChecks: "work", updateBranch: "work" } satisfies Record<
  string,
  Purpose
>;

export interface DeliveryTerms {
  stage: never;
  transition: keyof typeof DELIVERY_TRANSITIONS;
  fact: DeliveryFact;
}

export const NOT_QUEUED: QueueEntry = { status: "none" };

export const NO_DELIVERY: Delivery = {
  pull: null,
  checks: { haveAppeared: false, rerunHead: null, wasBaseRed: false, tried: null, gap: null },
  remarks: [],
  queue: NOT_QUEUED,
  sent: null,
  proof: NO_PROVING,
};

/** Null unless we have asked the merge queue to take it. */
export function grantOf({ queue }: Delivery): Grant | null {
  return queue.status === "none" ? null : queue.grant;
}
