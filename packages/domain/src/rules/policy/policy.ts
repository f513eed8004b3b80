import type { Risk } from "../risk/risk";
import type { RunRole } from "../runs/run";
import type { MergeMethod } from "../../words/snapshot/repository";

/** Actions whose risk `.checkweigh.yml` may set, with their defaults. */
export const DEFAULT_RISKS = {
  label: "safe",
  comment: "safe",
  edit: "safe",
  run: "safe",
  push: "low",
  openPull: "low",
  createIssue: "low",
  closeIssue: "safe",
  closePull: "medium",
  passLimit: "medium",
  largeDiff: "medium",
  deleteTests: "medium",
  merge: "high",
  landEmpty: "high",
  rollback: "high",
  deleteBranch: "high",
  passBudget: "high",
} as const satisfies Record<string, Risk>;
export type RiskedAction = keyof typeof DEFAULT_RISKS;

/** Sets the risk of a merge when every condition holds. The first rule that matches wins. */
export interface MergeRule {
  merge: Risk;
  when: {
    /** Every changed path, on both sides of a rename, matches one of these globs. */
    onlyPaths?: string[];
    /** Some changed path matches. */
    anyPath?: string[];
    maxLines?: number;
    /** A person with write access approved the head commit on GitHub. */
    approvedOnGitHub?: true;
  };
}

export interface Allowance {
  usd: number;
  tokens: number;
}

export interface Reviewer {
  name: string;
  /** `general`, `product`, `engineering`, `qa`, `research`, or a sentence of your own. */
  focus: string;
  runner: string | null;
}

export type ReviewRule = "anyRejects" | "allReject" | "majority";

/** `.checkweigh.yml` with its defaults filled in. */
export interface Policy {
  tests: string[];
  setup: string[];
  /** Run in the agent's folder before its change is captured. */
  format: string[];
  /** Try set-up and tests on the default branch before the first run. Default true. */
  baseline: boolean;
  delivery: "pr" | "train";
  /** A train leaves once a green issue has waited this long; with null, only when sent. Default 60. */
  train: { minutes: number | null };
  /** Record plans and write nothing. */
  shadow: boolean;
  /** A runner's name on the server; null for the server's default. */
  runner: string | null;
  fallbackRunner: string | null;
  /** Appended to the built-in prompt of a role. */
  prompts: Partial<Record<RunRole, string>>;
  /** Defaults: `route:ready`, `route:review`, `route:human-only`. */
  labels: { ready: string; review: string; humanOnly: string };
  assignees: string[];
  reviewers: string[];
  /** Bots whose review threads go to an agent. */
  reviewBots: string[];
  /** An organization's Projects v2 board. `field` defaults to `Status`. */
  project: { number: number; field: string } | null;
  /** Added to the built-in ones. */
  protectedPaths: string[];
  risk: Record<RiskedAction, Risk> & { rules: MergeRule[] };
  /** Defaults: the first allowed of squash, merge, rebase; false. */
  merge: { method: MergeMethod | null; countGitHubApproval: boolean };
  /** `auto`, the default, follows the default branch's recent commits. */
  pullTitle: "auto" | "plain" | "conventional";
  /** Defaults: 10, 3, 3, 40, 60, 15, 2000. `runs` is for an item's whole life. */
  limits: {
    iterations: number;
    failures: number;
    runsWithoutProgress: number;
    runs: number;
    runMinutes: number;
    stallMinutes: number;
    diffLines: number;
    /** The most agents at work in this repository at once. Default null: no limit. */
    agents: number | null;
  };
  /** Defaults: $5 and 10M tokens a run, $25 and 50M an issue, $200 and 400M a day. */
  budget: { run: Allowance; issue: Allowance; day: Allowance };
  /** Minutes that a wait may last before it reaches the inbox. Defaults: 10, 120, 4320, 1440, 10080. */
  deadlines: { firstCheck: number; checks: number; review: number; agent: number; dependency: number };
  /** Defaults: large, person, 3, anyRejects, parallel, one reviewer named `general`. */
  proposal: {
    when: "large" | "always" | "never";
    approval: "person" | "reviewers";
    rounds: number;
    rule: ReviewRule;
    order: "parallel" | "sequence";
    reviewers: Reviewer[];
  };
  /** Review of the implementation before landing. Defaults: proposed, 2. */
  review: { when: "proposed" | "always" | "never"; rounds: number };
  /** Defaults: projectStatus, assignees and reviewers; 0, which never warns. */
  verify: {
    nonCritical: ("projectStatus" | "assignees" | "reviewers" | "reactions" | "historyEntries" | "labels")[];
    warnBelowConfidence: number;
  };
}
