import type { HandledId } from "./handled";
import type { Ending } from "./life";
import type { Stage, Terms } from "./terms";
import type { Verb } from "./verbs";

export type HoldChoice = "verifyAgain" | "retry" | "accept" | "rollback";

/** A limit that a person can extend. */
export type Limit = "iterations" | "runs" | "budget";

/** What a person wrote with their decision, if anything. */
export interface Reasoned {
  reason?: string;
}

export type SharedFact<T extends Terms = Terms> =
  | { type: "item.described"; title: string; url: string }
  | { type: "item.started"; by: string }
  | { type: "item.moved"; stage: Stage<T> }
  | ({ type: "item.parked"; summary: string; needsAttention: boolean } & Reasoned)
  | ({ type: "item.retried" } & Reasoned)
  | ({ type: "item.finished"; outcome: Ending; notice: string | null } & Reasoned)
  | { type: "limit.extended"; limit: Limit }
  | { type: "input.handled"; ids: HandledId[] }
  | { type: "results.read" }
  /** `by` is set for an answer that was written on the forge. */
  | { type: "inbox.answered"; id: string; verb: Verb; by?: string }
  | { type: "agent.freed" }
  /** A person rejected the train that carried this commit. */
  | { type: "commit.rejected"; sha: string; by: string }
  | { type: "hold.noticed" }
  | ({ type: "hold.resolved"; choice: HoldChoice } & Reasoned)
  | { type: "hold.rolledBack" }
  /** A person merged or closed the item on the forge, or disconnected its repository, which leaves nothing to decide. */
  | { type: "hold.overtaken" };

/** What has become true of an item, as opposed to how far a step has come. */
export type Fact<T extends Terms = Terms> = SharedFact<T> | T["fact"];
