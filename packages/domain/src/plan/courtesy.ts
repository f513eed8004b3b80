import type { ItemState } from "../item/state";
import { record, type Decision } from "./plan";

/**
 * For a step that the work does not depend on. If GitHub refuses it, as on a locked issue, or a person rejects it,
 * `ids` are marked as handled instead, so that it keeps nothing else waiting.
 */
export function asCourtesy({ refusal, rejection }: ItemState, ids: string[], decision: Decision): Decision {
  const isTurnedDown =
    decision.kind === "plan" && [refusal?.hash, rejection?.hash].includes(decision.plan.hash);
  return isTurnedDown ? record({ type: "input.handled", ids }) : decision;
}
