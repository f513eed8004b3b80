import type { Fact } from "../item/facts";
import type { PlanDraft } from "../item/plan/build";
import type { PlanInput, Snapshot } from "../item/plan/input";
import type { Recording, Waiting } from "../item/plan/plan";
import type { Veto } from "../item/plan/veto";
import type { Feedback } from "../rules/prompts/feedback";
import type { ProofReport } from "../rules/proof/report";
import type { Provenance } from "../rules/risk/provenance";
import type { Finding } from "../rules/risk/risk";
import type { Instant } from "../words/instant";
import type { BaseHistory, Comparison } from "../words/snapshot/diff";
import type { PullRequest } from "../words/snapshot/pull";
import type { Base, Branch } from "../words/snapshot/repository";
import { remarksOn, type Remark } from "./remarks";
import type { Delivery, DeliveryTerms } from "./state";

export interface DeliverySnapshot extends Snapshot {
  comparison: Comparison | null;
  baseHistory: BaseHistory;
  /** The failing part of each failed job's log, by check id. */
  logs: Record<string, string>;
}

/** An item's open pull request. */
export interface OpenPull extends PlanInput<DeliverySnapshot> {
  pull: PullRequest;
  delivery: Delivery;
  /** Whether it is mended by new commits, as an issue's is. A train's is only ever built again from its members. */
  takesCommits: boolean;
  /** When this head was first seen, and its checks began to be awaited. */
  since: Instant;
  /** What people have said or done on the forge to stop it. */
  objections: Veto[];
  /** The remarks on the pull requests that this head bundles. */
  carriedRemarks: Remark[];
}

/** An open pull request whose branch has been compared with its base. */
export interface Candidate extends OpenPull {
  branch: Branch;
  base: Base;
  comparison: Comparison;
  /** Checks that never reported on the changes that this head bundles. */
  owedChecks: string[];
  /** Optional checks that those changes did not pass either, so that their failure here blames none of them. */
  excusedChecks: string[];
  provenance: Provenance;
  /** Of this very change. Null until it has ended, and for a train or a revert. */
  proof: ProofReport | null;
  /** Its purpose is to mend the base, so a failure that the base has too is its own. */
  mendsBase: boolean;
  /** What else its approver should know. */
  cautions: Finding[];
  /** Work that will merge by way of a train, and a trial of part of a train, go no further than green checks. */
  goal: "merge" | "green";
}

/** Nothing more is to be done about the checks. Its approver is shown `finding`, which is High unless they passed. */
export interface Green {
  kind: "green";
  finding: Finding;
  missing: string[];
  /** Optional checks that stayed red, or never ended. */
  unpassed: string[];
}

/** What delivery asks of the item next. Each kind turns it into a decision of its own. */
export type Move =
  | Waiting
  | Recording<DeliveryTerms>
  /** A step on the way: a rerun, an update or leaving the merge queue. */
  | { kind: "step"; draft: PlanDraft<DeliveryTerms> }
  /** The code is at fault. `facts` are to be recorded with whatever the item does about it. */
  | { kind: "repair"; feedback: Feedback[]; facts: Fact<DeliveryTerms>[] }
  | Green
  | { kind: "merge"; draft: PlanDraft<DeliveryTerms> };

export function repair(feedback: Feedback[], ...facts: Fact<DeliveryTerms>[]): Move {
  return { kind: "repair", feedback, facts };
}

/** Every remark that the approver of its merge must be shown. */
export function remarksFor({ pull, since, carriedRemarks }: OpenPull): Remark[] {
  return [...carriedRemarks, ...remarksOn(pull, since)];
}
