import { NO_DELIVERY, type Delivery } from "../../delivery/state";
import type { Reversal } from "../../item/aftermath";
import type { ItemState } from "../../item/state";
import type { Instant } from "../../words/instant";
import type { Branch } from "../../words/snapshot/repository";
import { newAttempt, type Attempt } from "./attempt/state";
import { NO_INTAKE, type Intake } from "./intake/state";
import type { Offer } from "./offers/state";
import type { IssueTerms } from "./terms";

/** When the attempt last landed, and the number of the train that it is on. */
export interface Landing {
  at: Instant;
  train: number | null;
}

export interface IssueWork {
  intake: Intake;
  /** One for each pull request that has been offered. They outlast a restart. */
  offers: Offer[];
  attempt: Attempt;
  delivery: Delivery;
  landing: Landing | null;
  /** Its merge was reverted, and it has not started again since. */
  recall: { reversal: Reversal; isReopened: boolean } | null;
}

export type IssueState = ItemState<IssueWork, IssueTerms>;

export const NO_WORK: IssueWork = {
  intake: NO_INTAKE,
  offers: [],
  attempt: newAttempt(0),
  delivery: NO_DELIVERY,
  landing: null,
  recall: null,
};

export function trainOf({ landing }: IssueWork): number | null {
  return landing?.train ?? null;
}

/** A train takes only our own work for the default branch. Any other merges alone. */
export function mayRide({ attempt }: IssueWork): boolean {
  return attempt.base === null && attempt.origin !== "theirs";
}

/** What stands for the branch until an agent's first push makes it: the base's head, or where its unpushed work began. */
export function unbornBranch({ attempt }: IssueWork, baseSha: string): Branch | null {
  const { branch, origin, lane, unpushed } = attempt;
  if (!branch || origin !== "new" || lane) return null;
  return { name: branch, head: { sha: unpushed?.base ?? baseSha, tree: "", parents: [] }, recent: [] };
}
