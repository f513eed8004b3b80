import type { Decision, InboxRow, ItemState, Refusal, Risk, Verb } from "@checkweigh/domain";
import type { Change } from "../ports/forge";
import type { ShownDiff } from "../ports/workspace";
import type { Backlog } from "./backlog";
import type { Evidence } from "./evidence";
import type { Controls } from "./controls";
import type { PersonActor } from "./person";

export interface Answer {
  /** An inbox entry's id; or an item's id, for `retry`, `stop` and `abandon`. */
  id: string;
  verb: Verb;
  text?: string;
}

export type Answered =
  | { ok: true; entry: InboxRow | null }
  | ({ ok: false } & (Refusal | { refused: "unknown"; message: string }));

export interface DecisionSummary {
  /** What would happen, in a word: `runs`, `asks`, `waits` or `done`. */
  effect: "runs" | "asks" | "waits" | "done";
  summary: string;
  risk: Risk | null;
}

export interface ChangedDecision {
  step: string;
  item: string;
  plannedAt: string;
  was: DecisionSummary;
  wouldBe: DecisionSummary;
}

/** Everything that people, and GitHub's webhooks, ask of the engine. Bad input throws `Refused`. */
export interface Operations extends Backlog, Controls, Evidence {
  /** Checks the actor's role against what is being decided: at least operator, more for a risky plan. */
  answer(actor: PersonActor, answer: Answer): Promise<Answered>;
  /** What the loop would do with the item now. Writes nothing. */
  dryRun(
    item: string,
  ): Promise<{ decision: Exclude<Decision, { kind: "record" }>; confidence: number | null }>;
  /** Files an issue and starts it with a proposal. A repeat names the same issue. Refused in shadow mode. */
  propose(
    actor: PersonActor,
    repo: string,
    objective: string,
  ): Promise<{ item: string; issue: number; url: string }>;
  /** Plans stored steps again under another `.checkweigh.yml`. */
  whatIf(
    policyText: string,
    filter: { repo?: string; since?: string },
  ): Promise<{ steps: number; changed: ChangedDecision[] }>;
  /** Whether what GitHub shows would start the item, were its events deleted. */
  wouldStartAgain(item: string): Promise<boolean>;
  stateAt(item: string, version: number): Promise<ItemState>;
  /** The code that a step pushes or merges; null if it has none. */
  codeDiff(step: string): Promise<ShownDiff | null>;
  /** Wakes what these changes may concern. An unknown repository is ignored. */
  notice(repo: string, changes: Change[], previousName?: string): Promise<void>;
}
