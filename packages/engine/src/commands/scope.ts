import type { ItemState, Step } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { ForgeRepo } from "../ports/forge";

/** What a command's handler is given. */
export interface Scope {
  engine: Engine;
  state: ItemState;
  step: Step;
  item: string;
  forge: ForgeRepo;
}
