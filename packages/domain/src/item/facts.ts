import type { HandledId } from "./handled";
import type { Ending } from "./life";
import type { Stage, Terms } from "./terms";
import type { Verb } from "./verbs";

export type HoldChoice = "verifyAgain" | "retry" | "accept" | "rollback";

/** A limit that a person can extend. */
export type Limit = "iterations" | "runs" | "budget";

export type SharedFact<T extends Terms = Terms> =
  | { type: "item.described"; title: string; url: string }
  | { type: "item.started"; by: string }
  | { type: "item.moved"; stage: Stage<T> }
  | { type: "item.parked"; summary: string; needsAttention: boolean }
  | { type: "item.retried" }
  | { type: "item.finished"; outcome: Ending; notice: string | null }
  | { type: "limit.extended"; limit: Limit }
  | { type: "input.handled"; ids: HandledId[] }
  | { type: "results.read" }
  /** `by` is set for an answer that was written on the forge. */
  | { type: "inbox.answered"; id: string; verb: Verb; by?: string }
  | { type: "agent.freed" }
  /** A person rejected the train that carried this commit. */
  | { type: "commit.rejected"; sha: string; by: string }
  | { type: "hold.noticed" }
  | { type: "hold.resolved"; choice: HoldChoice }
  | { type: "hold.rolledBack" }
  /** A person merged or closed the item on the forge, which leaves nothing to decide. */
  | { type: "hold.overtaken" };

/** What has become true of an item, as opposed to how far a step has come. */
export type Fact<T extends Terms = Terms> = SharedFact<T> | T["fact"];
