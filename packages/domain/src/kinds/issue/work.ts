import { NO_DELIVERY, type Delivery } from "../../delivery/state";
import type { ItemState } from "../../item/state";
import type { Instant } from "../../words/instant";
import { newAttempt, type Attempt } from "./attempt/state";
import { NO_INTAKE, type Intake } from "./intake/state";
import type { IssueTerms } from "./terms";

/** When the attempt last landed, and the number of the train that it is on. */
export interface Landing {
  at: Instant;
  train: number | null;
}

export interface IssueWork {
  intake: Intake;
  attempt: Attempt;
  delivery: Delivery;
  landing: Landing | null;
}

export type IssueState = ItemState<IssueWork, IssueTerms>;

export const NO_WORK: IssueWork = {
  intake: NO_INTAKE,
  attempt: newAttempt(0),
  delivery: NO_DELIVERY,
  landing: null,
};

export function trainOf({ landing }: IssueWork): number | null {
  return landing?.train ?? null;
}
