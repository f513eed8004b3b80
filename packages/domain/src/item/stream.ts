import type { Stream } from "./aggregate";
import { decideItem } from "./decide";
import type { ItemEvent } from "./events";
import { evolveItem, initialItem } from "./evolve";
import type { ItemIntent } from "./intents";
import type { ItemKind } from "./kind";
import type { Snapshot } from "./plan/input";
import { projectItem } from "./project";
import type { ItemState } from "./state";
import type { Terms } from "./terms";

export type ItemStream<Work = unknown, T extends Terms = Terms> = Stream<
  ItemState<Work, T>,
  ItemIntent,
  ItemEvent<T>
>;

/** The stream of one kind's items. It refuses the id of any other kind. */
export function itemStreamOf<Work, T extends Terms>(kind: ItemKind<Snapshot, Work, T>): ItemStream<Work, T> {
  return {
    initialState: (id) => initialItem(kind, id),
    decide: (state, intent, stamp) => decideItem(kind, state, intent, stamp),
    evolve: (state, event, stamp) => evolveItem(kind, state, event, stamp),
    project: (before, after, recorded) => projectItem(kind, before, after, recorded),
  };
}
