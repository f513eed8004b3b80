import { decideItem } from "../item/decide";
import { evolveItem, initialItem } from "../item/evolve";
import { inboxRows } from "../item/inbox";
import type { PlanInput } from "../item/plan/input";
import { planFor, type Planned } from "../item/plan/next";
import { projectItem } from "../item/project";
import type { InboxRow } from "../item/projection";
import type { ItemState } from "../item/state";
import type { ItemStream } from "../item/stream";
import { kindOf, parseItemId } from "./kinds";

// For the loop, which treats all items alike. Code that reads one kind's `work` loads that kind's own stream.

export const itemStream: ItemStream = {
  initialState: (id) => initialItem(kindOf(parseItemId(id)), id),
  decide: (state, intent, stamp) => decideItem(kindOf(state.key), state, intent, stamp),
  evolve: (state, event, stamp) => evolveItem(kindOf(state.key), state, event, stamp),
  project: (before, after, recorded) => projectItem(kindOf(after.key), before, after, recorded),
};

export function planNext(input: PlanInput): Planned {
  return planFor(kindOf(input.state.key), input);
}

export function inboxOf(state: ItemState): InboxRow[] {
  return inboxRows(kindOf(state.key), state);
}
