import type { ItemState } from "../state";
import { record, type Decision } from "./plan";
import { standingRejection } from "./rejection";

/**
 * For a step that the work does not depend on. If GitHub refuses it, as on a locked issue, or a person rejects it,
 * `ids` are marked as handled instead, so that it keeps nothing else waiting.
 */
export function asCourtesy({ refusal, rejections }: ItemState, ids: string[], decision: Decision): Decision {
  const isTurnedDown =
    decision.kind === "plan" &&
    (refusal?.hash === decision.plan.hash || standingRejection(rejections, decision.plan));
  return isTurnedDown ? record({ type: "input.handled", ids }) : decision;
}
