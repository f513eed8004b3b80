import type {
  Decision,
  InboxRow,
  ItemState,
  KindRecord,
  Refusal,
  Risk,
  RunRole,
  SettledOffer,
  Verb,
} from "@checkweigh/domain";
import type { Change } from "../ports/forge";
import type { ShownDiff } from "../ports/workspace";
import type { Backlog } from "./backlog";
import type { Disconnecting } from "./disconnect";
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

export interface NextPrompts {
  /** Those of one step, which run at once. Empty if no run is next. */
  runs: {
    role: RunRole;
    runner: string;
    reviewer: string | null;
    prompt: string;
    files: Record<string, string | Uint8Array>;
  }[];
  /** Why they do not begin now, or why there are none. */
  note: string | null;
}

export interface SuggestedRule {
  name: string;
  yaml: string;
  /** How many past offers of this kind were planned again. */
  replayed: number;
  /** Those for which today's policy asks a person, and with the rule would not. Newest first. */
  changed: (Pick<SettledOffer, "pull" | "fate"> & { issue: number })[];
}

export interface Trust {
  trustRecord(repo: string): Promise<KindRecord[]>;
  /** Writes nothing, and reads the forge only if the record supports some rule. */
  suggestedRules(repo: string, toleratedFailureRate?: number): Promise<SuggestedRule[]>;
}

/** Everything that people, and GitHub's webhooks, ask of the engine. Bad input throws `Refused`. */
export interface Operations extends Backlog, Controls, Disconnecting, Evidence, Trust {
  /** Checks the actor's role against what is being decided: at least operator, more for a risky plan. */
  answer(actor: PersonActor, answer: Answer): Promise<Answered>;
  /** What the loop would do with the item now. Writes nothing. */
  dryRun(
    item: string,
  ): Promise<{ decision: Exclude<Decision, { kind: "record" }>; confidence: number | null }>;
  /** What the item's next run would be told, were nothing holding it back. Writes nothing. */
  nextPrompts(item: string): Promise<NextPrompts>;
  /** Files an issue and starts it with a proposal. A repeat names the same issue. Refused in shadow mode. */
  propose(
    actor: PersonActor,
    repo: string,
    objective: string,
  ): Promise<{ item: string; issue: number; url: string }>;
  /** `repo` is the name in its keys. A null value deletes the secret. Saving one resumes what its lack may have stopped. */
  setSecret(actor: PersonActor, repo: string, name: string, value: string | null): Promise<void>;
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
