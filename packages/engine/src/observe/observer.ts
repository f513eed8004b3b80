import type { ItemState, Snapshot } from "@checkweigh/domain";
import type { Engine } from "../engine";

/** How one kind of item is looked at. */
export interface Observer<
  State extends ItemState = ItemState,
  Reading extends Snapshot = Snapshot,
  Shot extends Snapshot = Reading,
> {
  /** Reads the forge afresh: enough for the state tree. */
  read(engine: Engine, state: State): Promise<Reading>;
  /** Adds what only the planner needs. */
  complete(engine: Engine, state: State, reading: Reading): Promise<Shot>;
}
