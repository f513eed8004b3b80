import type { Command } from "../../rules/commands/catalog";
import type { Fact } from "../events";
import type { Finding, Risk } from "../../rules/risk/risk";
import type { StateTree } from "../../rules/verify/tree";
import type { Wait } from "./wait";

export interface Plan {
  /** A short stable name, such as `land`. Confidence is measured for each. */
  transition: string;
  summary: string;
  commands: Command[];
  notes: string[];
  risk: Risk;
  reasons: Finding[];
  /** False if no approval can make it run. */
  canRun: boolean;
  /** It is verified if the actual tree matches any of these. */
  outcomes: StateTree[];
  /** What the commands rest on. With them and the risk it makes the hash. */
  restsOn: RestsOn;
  hash: string;
  /** Recorded once it is verified. */
  facts: Fact[];
  /** How to take it back, and what cannot be. */
  undo: { commands: Command[]; lasting: string[] };
  /** The agent that it needs. */
  agent: string | null;
  /** The most agents that its repository may then have. */
  agentLimit: number | null;
  /** It makes the item the next to merge in its repository. */
  takesTurn: boolean;
  /** A person whose approval on GitHub counts as this plan's. */
  approvedBy: string | null;
  /** The code that a person should see before deciding. */
  change: { base: string; head: string; patch: string | null; mergeParent: string | null } | null;
}

export interface RestsOn {
  branch?: string;
  head?: string;
  base?: string;
  /** From `identityOf`: the change as it would merge. */
  change?: string;
  /** Anything else that an approval is for, such as a limit or a text. */
  subject?: string;
}

export type Decision =
  | { kind: "plan"; plan: Plan }
  /** Input to write to the log, after which the item is planned again. */
  | { kind: "record"; facts: Fact[] }
  | { kind: "wait"; wait: Wait }
  | { kind: "done" };

export function record(...facts: Fact[]): Decision {
  return { kind: "record", facts };
}

export function wait(fields: Wait): Decision {
  return { kind: "wait", wait: fields };
}

/** A wait that only a person can end. */
export function stuck(reason: Wait["reason"], summary: string, watches?: number[]): Decision {
  return wait({
    reason,
    summary,
    watches,
    subject: "stuck",
    patienceMs: null,
    ask: { kind: "stuck", verbs: ["retry", "abandon"] },
  });
}

export const DONE: Decision = { kind: "done" };
