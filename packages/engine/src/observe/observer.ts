import type { ItemState, Snapshot } from "@checkweigh/domain";
import type { Engine } from "../engine";

/** How one kind of item is looked at. */
export interface Observer<Reading extends Snapshot = Snapshot, Work = unknown> {
  /** Reads GitHub afresh: enough for the state tree. */
  read(engine: Engine, state: ItemState<Work>): Promise<Reading>;
  /** Adds what only the planner needs. */
  complete(engine: Engine, state: ItemState<Work>, reading: Reading): Promise<Snapshot>;
}
