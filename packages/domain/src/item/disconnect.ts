import type { ItemEvent } from "./events";
import { comeToRest, supersede } from "./gate";
import { isActive, noticeOf } from "./life";
import type { ItemState } from "./state";
import type { NoTerms } from "./terms";

/** Leaves an item of a disconnected repository with no step, wait, agent or inbox entry. One that is over keeps its ending. */
export function disconnectEvents(state: ItemState): ItemEvent<NoTerms>[] {
  const { step, hold, errors, wait } = state;
  const events: ItemEvent<NoTerms>[] = [];
  // A new fence stops a worker that is still preparing one of the step's writes.
  if (step?.status === "executing") events.push({ type: "step.leased", fence: step.fence + 1 });
  if (isActive(state))
    return [...events, ...supersede(state), { type: "item.finished", outcome: "disconnected", notice: null }];

  events.push(...comeToRest(state));
  if (errors && !wait) events.push({ type: "item.idle" });
  if (hold) events.push({ type: "hold.overtaken" });
  const notice = noticeOf(state);
  if (notice) events.push({ type: "inbox.answered", id: notice.id, verb: "dismiss" });
  return events;
}
