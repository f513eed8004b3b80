import type { Command } from "../../rules/commands/catalog";
import type { Finding, Risk } from "../../rules/risk/risk";
import type { Traits } from "../../rules/trust/traits";
import type { StateTree } from "../../rules/verify/tree";
import type { Fact } from "../facts";
import type { NoTerms, Terms, Transition } from "../terms";
import type { Wait } from "./wait";

export interface Plan<T extends Terms = Terms> {
  transition: Transition<T>;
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
  facts: Fact<T>[];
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
  /** Set if a writer with no role may decide it on the forge: any but `except`, who is the author of all `remarks`. */
  openToWriters?: { except: string | null; remarksBy: string[] };
  /** The code that a person should see before deciding. */
  change: { base: string; head: string; patch: string | null; mergeParent: string | null } | null;
  /** Of a merge, for the record of trust, and no part of the hash. `isReviewed` if a person approved `head` on the forge. */
  offered?: { head: string; traits: Traits; isReviewed: boolean };
}

export interface RestsOn {
  branch?: string;
  head?: string;
  base?: string;
  /** From `identityOf`: the change as it would merge. */
  change?: string;
  /** The ids of the remarks that its approver is shown. */
  remarks?: string[];
  /** Anything else that an approval is for, such as a limit or a text. */
  subject?: string;
}

export interface Waiting {
  kind: "wait";
  wait: Wait;
}

/** Input to write to the log, after which the item is planned again. */
export interface Recording<T extends Terms> {
  kind: "record";
  facts: Fact<T>[];
}

export type Decision<T extends Terms = Terms> =
  { kind: "plan"; plan: Plan<T> } | Recording<T> | Waiting | { kind: "done" };

export function record<T extends Terms = NoTerms>(...facts: NoInfer<Fact<T>>[]): Recording<T> {
  return { kind: "record", facts };
}

export function wait(fields: Wait): Waiting {
  return { kind: "wait", wait: fields };
}

/** A wait that only a person can end. */
export function stuck(reason: Wait["reason"], summary: string, watches?: number[]): Waiting {
  return wait({
    reason,
    summary,
    watches,
    subject: "stuck",
    patienceMs: null,
    ask: { kind: "stuck", verbs: ["retry", "abandon"] },
  });
}

export const DONE: Decision<NoTerms> = { kind: "done" };
