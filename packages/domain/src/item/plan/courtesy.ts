import { markHandled, type HandledId } from "../handled";
import type { ItemState } from "../state";
import type { Terms } from "../terms";
import { record, type Decision } from "./plan";
import { standingRejection } from "./rejection";

/**
 * For a step that the work does not depend on. If GitHub refuses it, as on a locked issue, or a person rejects it,
 * `ids` are marked as handled instead, so that it keeps nothing else waiting.
 */
export function asCourtesy<T extends Terms>(
  { setbacks, rejections }: ItemState,
  ids: HandledId[],
  decision: Decision<T>,
): Decision<T> {
  const isTurnedDown =
    decision.kind === "plan" &&
    (setbacks.refusal?.hash === decision.plan.hash || standingRejection(rejections, decision.plan));
  return isTurnedDown ? record(markHandled(...ids)) : decision;
}
