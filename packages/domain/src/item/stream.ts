import type { Stream } from "../words/decider";
import { decideItem, type ItemIntent } from "./decide";
import type { ItemEvent } from "./events";
import { evolveItem, initialItem } from "./evolve";
import { projectItem } from "./project";
import type { ItemState } from "./state";

export const itemStream: Stream<ItemState, ItemIntent, ItemEvent> = {
  initialState: initialItem,
  decide: decideItem,
  evolve: evolveItem,
  project: projectItem,
};
