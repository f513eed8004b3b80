import type { ItemState, Step } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { ForgeRepo } from "../ports/forge";
import type { Lease } from "./lease";

/** What a command's handler is given. */
export interface Scope {
  engine: Engine;
  state: ItemState;
  step: Step;
  item: string;
  lease: Pick<Lease, "confirm" | "guard">;
  /** Confirms the lease before each call. */
  forge: ForgeRepo;
}
