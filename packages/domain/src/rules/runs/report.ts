import { z } from "zod";
import type { Instant } from "../../words/instant";
import { memoise } from "../../words/text/memoise";
import { clip } from "../../words/text/neutralise";
import type { RunRole, ScriptResult, Usage } from "./run";

const Line = z.string().trim().min(1).max(500);
const Prose = z.string().max(20_000);
const Question = z.string().trim().max(5000);

export const Phase = z.object({
  title: z.string().trim().min(1).max(200),
  description: Prose.default(""),
  todos: z.array(Line).max(50).default([]),
  after: z
    .array(z.int().min(1))
    .optional()
    .describe("Earlier phases, from 1, that must merge first. Default: the one before."),
});
export type Phase = z.infer<typeof Phase>;

const Phases = z
  .array(Phase)
  .max(20)
  .refine((phases) => phases.every(({ after = [] }, index) => after.every((n) => n <= index)), {
    error: "a phase can only come after earlier phases",
  });

const anyCase = <const T extends [string, ...string[]]>(values: T) =>
  z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), z.enum(values));

/** What an agent hands over, by role. */
export const RESULTS = {
  triage: z.object({
    size: anyCase(["small", "large"]).default("small"),
    findings: Prose.optional(),
    phases: Phases.default([]),
    question: Question.nullish(),
    duplicateOf: z.int().min(1).nullish(),
  }),
  propose: z
    .object({
      proposal: z.string().trim().max(30_000).optional(),
      question: Question.nullish(),
      todos: z.array(Line).max(50).default([]),
      acceptanceCriteria: z.array(Line).max(50).default([]),
      affectedAreas: z.array(Line).max(50).default([]),
      phases: Phases.default([]),
    })
    .refine(({ proposal, question }) => proposal || question, {
      path: ["proposal"],
      error: "give a proposal, or else a question",
    }),
  review: z.object({ verdict: anyCase(["approve", "reject"]), feedback: Prose.default("") }),
  implement: z.object({
    summary: Prose.optional(),
    title: z.string().trim().max(500).optional(),
    commitMessage: z.string().trim().max(20_000).optional(),
    replies: z
      .array(z.object({ thread: z.int().min(1), text: z.string().trim().max(20_000) }))
      .max(200)
      .optional(),
    done: z.array(z.int().min(1)).optional(),
    todos: z.array(Line).max(50).default([]),
    notes: Prose.optional(),
    question: Question.optional(),
    finished: z.boolean().optional(),
  }),
  research: z.object({ answer: z.string().trim().min(1).max(50_000) }),
  plan: z.object({
    issues: z
      .array(z.object({ title: z.string().trim().min(1).max(200), body: Prose.default("") }))
      .min(1)
      .max(20),
  }),
} satisfies Record<RunRole, z.ZodType>;

export type Result<Role extends RunRole> = z.infer<(typeof RESULTS)[Role]>;

export const RUN_OUTCOMES = ["changed", "unchanged", "question", "failed"] as const;

export type FailureCause =
  | "error"
  | "malformed"
  /** Its worker died. */
  | "lost"
  | "cancelled"
  /** It never began, or the provider turned it away: nothing that the agent did. */
  | "unavailable";

export interface RunReport {
  outcome: (typeof RUN_OUTCOMES)[number];
  failure: { cause: FailureCause; message: string } | null;
  /** Valid for the run's role; null if it failed. */
  result: unknown;
  /** Everything that differs from the run's base. Null for a read-only run, or if nothing could be read. */
  change: {
    patch: string;
    tree: string;
    isEmpty: boolean;
    /** Set if the agent's own git commands made it another than the run was given. */
    mergeParent?: string | null;
    /** Files in which it may undo the base branch's work, because the agent went back to an older commit. */
    undone?: string[];
    conflictMarkers: string[];
    /** Conflicts that have no marker, and that no run has touched. */
    untouchedConflicts?: string[];
  } | null;
  /** Set if it failed and work went with it: its own changes, or the earlier ones that it was to build on. */
  discarded?: "own" | "carried";
  /** What the agent's sealed sandbox would not let it reach. */
  refusedHosts?: string[];
  tests: ScriptResult[];
  usage: Usage;
  session: string | null;
}

export interface RunRecord {
  id: string;
  step: string;
  role: RunRole;
  runner: string;
  /** The reviewer's name, for a review. */
  reviewer: string | null;
  startedAt: Instant;
  endedAt: Instant | null;
  report: RunReport | null;
}

export const NO_USAGE: Usage = { tokens: 0, usd: 0, estimated: false };

export function failedRun(cause: FailureCause, message: string, usage: Usage = NO_USAGE): RunReport {
  return {
    outcome: "failed",
    failure: { cause, message },
    result: null,
    change: null,
    tests: [],
    usage,
    session: null,
  };
}

export function resultOf<Role extends RunRole>(role: Role, report: RunReport): Result<Role> | null {
  const parsed = RESULTS[role].safeParse(report.result);
  return parsed.success ? (parsed.data as Result<Role>) : null;
}

/** Reads what a runner handed over. `text` is the agent's last message, which can stand in for prose. */
export function readResult(
  role: RunRole,
  given: unknown,
  text: string,
): { result: unknown } | { error: string } {
  const prose = text.trim() || undefined;
  const standIn = { implement: { summary: prose && clip(prose, 20_000) }, research: { answer: prose } };
  const fallback = role === "implement" || role === "research" ? standIn[role] : {};
  const parsed = RESULTS[role].safeParse(given ?? fallback);
  if (parsed.success) return { result: parsed.data };
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "result"}: ${message}`);
  return { error: `The ${role} result is malformed (${faults.slice(0, 5).join("; ")}).` };
}

export const resultSchema: (role: RunRole) => object = memoise(
  (role) => z.toJSONSchema(RESULTS[role], { io: "input", target: "draft-7" }),
  Object.keys(RESULTS).length,
);

export function spent(runs: RunRecord[]): Usage {
  return runs.reduce(
    (sum, { report }) => ({
      tokens: sum.tokens + (report?.usage.tokens ?? 0),
      usd: sum.usd + (report?.usage.usd ?? 0),
      estimated: sum.estimated || (report?.usage.estimated ?? false),
    }),
    NO_USAGE,
  );
}

/** How each finished run ended, by id, as the state tree has it. */
export function runOutcomes(runs: RunRecord[]): Record<string, string> {
  return Object.fromEntries(runs.flatMap(({ id, report }) => (report ? [[id, report.outcome]] : [])));
}
