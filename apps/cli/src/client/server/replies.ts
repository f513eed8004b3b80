// What the commands read of /api/v1, whose shapes only ever grow.

export interface Item {
  repo: string;
  issue: number | null;
  pull: number | null;
  title: string;
  state: string;
  /** An older server does not send it. */
  standing?: string;
  waitingFor: string | null;
  activity: string | null;
  outcome: string | null;
}

export interface Status {
  cursor: number;
  repos: { name: string; pausedBecause: string | null }[];
  items: Item[];
  agents: { id: string; state: string; standing?: string; repo: string | null; issue: number | null }[];
}

export interface Repos extends Pick<Status, "repos"> {
  disconnected?: string[];
}

export interface Entry {
  id: string;
  kind: string;
  repo: string | null;
  issue: number | null;
  title: string | null;
  risk: string | null;
  summary: string;
  proof: string | null;
  /** An older server leaves it out. */
  claim?: string | null;
  step: string | null;
  verbs: string[];
}

export interface ChangedFile {
  number: number;
  path: string;
  previousPath: string | null;
  status: string;
  additions: number;
  deletions: number;
  notes: string[];
}

export interface ChangedFiles {
  totals: { files: number; additions: number; deletions: number };
  files: ChangedFile[];
  conflicts: string[];
}

export interface Plan {
  summary: string;
  risk: string;
  reasons: { risk: string; message: string }[];
  canRun: boolean;
  commands: { description: string }[];
  notes: string[];
  outcomes: object[];
  confidence: number | null;
}

export interface NextPrompts {
  runs: { role: string; runner: string; reviewer: string | null; prompt: string }[];
  note: string | null;
}

export type DryRun = { kind: "plan"; plan: Plan } | { kind: "wait"; summary: string } | { kind: "done" };

export interface DecisionSummary {
  effect: string;
  summary: string;
  risk: string | null;
}

export interface WhatIf {
  steps: number;
  changed: {
    repo: string;
    issue: number | null;
    plannedAt: string;
    was: DecisionSummary;
    wouldBe: DecisionSummary;
  }[];
}

export interface LogEvent {
  cursor: number;
  stream: string;
  at: string;
  actor: { kind: string; name: string };
  summary: string;
}

export interface Queued {
  issue: number;
  title: string;
  url: string;
}

export interface Popped extends Queued {
  agent: string;
  branch: string;
  feedback: string[];
  edits: {
    base: string;
    mergeParent: string | null;
    patch: string;
    lfsObjects?: { oid: string; content: string }[];
  } | null;
}

export interface HandedIn {
  base: string;
  isHandedIn: boolean;
  findings: { code: string; risk: string; message: string }[];
}

export interface RunLog {
  id: string;
  role: string;
  runner: string | null;
  reviewer: string | null;
  startedAt: string;
  outcome: string | null;
  failure: string | null;
  tests: { command: string; passed: boolean; output: string }[];
  lines: { at: string; kind: string; label: string | null; text: string }[];
}

export interface Logs {
  runs: RunLog[];
  next: string;
  hasMore: boolean;
  isFinished: boolean;
}
