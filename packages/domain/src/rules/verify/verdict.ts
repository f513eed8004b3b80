import { predict, type Command } from "../commands/catalog";
import type { Policy } from "../policy/policy";
import { compareTrees } from "./compare";
import type { FieldDiff, StateTree } from "./tree";

export interface WeighedDiff extends FieldDiff {
  /** Only a `critical` diff holds the item. `person`: someone changed that field after we did. */
  weight: "critical" | "nonCritical" | "lowConfidence" | "person";
}

export interface Verdict {
  /** `overtaken`: every diff is a person's doing. `unverified`: it differs, but only where that does not hold. */
  status: "verified" | "overtaken" | "unverified" | "diverged";
  /** The outcome that matched, or came closest. */
  outcomeIndex: number;
  diffs: WeighedDiff[];
  actual: StateTree;
  /** Of a step that was verified again: the forge's records show that its own writes were only slow to appear. */
  wasLate?: true;
}

/** The only fields on which a low confidence may turn a hold into a warning. */
const AGENT_DEPENDENT =
  /\.(runs|iteration|failures|todoStats|questionStats|hasTodos|hasAgentNotes|hasQuestions)\b/;

/** A head, a merge and a close always hold. So does a train's description, which is written until it shows. */
const NEVER_WAIVED =
  /\.(head|headSha|hasBranch|hasPR|base|state|hasMergeCommit|isQueued)\b|^train\.pr\.markers/;

export function fieldOf(path: string): string {
  return path.replace(/\[.*?\]/g, "").replace(/\.runs\..*/, ".runs");
}

/** What verification needs of a step. */
interface ExecutedStep {
  plan: { commands: Command[]; outcomes: StateTree[] };
  progress: { refusal: string | null }[];
  confidence: number;
}

export function judge(
  step: ExecutedStep,
  actual: StateTree,
  policy: Policy,
  byPerson: (diff: FieldDiff) => boolean,
  waived: string[],
): Verdict {
  const { pass, bestMatch } = compareTrees(step.plan.outcomes, actual);
  const refused = step.plan.commands.filter((_, index) => step.progress[index]?.refusal);
  const excused = compareTrees(predict(refused, actual), actual).bestMatch.diffs.map(({ path }) => path);

  function weigh(diff: FieldDiff): WeighedDiff["weight"] {
    const field = fieldOf(diff.path);
    if (byPerson(diff)) return "person";
    if (excused.includes(diff.path)) return "nonCritical";
    if (waived.map(fieldOf).includes(field) && !NEVER_WAIVED.test(field)) return "nonCritical";
    if (policy.verify.nonCritical.some((name) => field.endsWith(`.${name}`))) return "nonCritical";
    if (step.confidence < policy.verify.warnBelowConfidence && AGENT_DEPENDENT.test(field))
      return "lowConfidence";
    return "critical";
  }

  const diffs = bestMatch.diffs.map((diff) => ({ ...diff, weight: weigh(diff) }));
  return { status: pass ? "verified" : statusOf(diffs), outcomeIndex: bestMatch.outcomeIndex, diffs, actual };
}

function statusOf(diffs: WeighedDiff[]): Verdict["status"] {
  if (diffs.length === 0 || diffs.some(({ weight }) => weight === "critical")) return "diverged";
  return diffs.every(({ weight }) => weight === "person") ? "overtaken" : "unverified";
}

/** Laplace's rule of succession: one half with no record, and never quite certain. */
export function confidenceFrom(record: { asPredicted: number; total: number }): number {
  return (record.asPredicted + 1) / (record.total + 2);
}

export function describeDiff({ path, expected, actual, comparison }: FieldDiff): string {
  const wanted = {
    exact: "to be",
    superset: "to include",
    gte: "to be at least",
    lte: "to be at most",
    history_entry: "to have the row",
    absent: "to be without",
  }[comparison];
  return `${path} was expected ${wanted} ${JSON.stringify(expected)}, but is ${JSON.stringify(actual ?? null)}`;
}
