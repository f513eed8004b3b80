import type { MergeRule, Policy } from "../policy/policy";
import { verdictForPolicy, type ProofReport } from "../proof/report";
import type { Capabilities } from "../../words/snapshot/capabilities";
import type { ChangedFile, DiffSummary } from "../../words/snapshot/diff";
import { isTestFile, pathMatcher, PROTECTED_PATHS, touchedPaths } from "./grade-paths";
import { isAdoptedFrom, isBasedOn, OUR_OWN, type Provenance } from "./provenance";
import { atLeast, type Finding } from "./risk";
import { ruleId } from "./rule-id";

/** What makes a diff risky to push or merge, whoever wrote it. */
export function gradeDiff(diff: DiffSummary, policy: Policy, { ciPaths }: Capabilities): Finding[] {
  const isProtected = pathMatcher([...PROTECTED_PATHS, ...ciPaths, ...policy.protectedPaths], {
    anyCase: true,
  });
  const protectedPaths = touchedPaths(diff.files).filter(isProtected);
  const secrets = diff.secrets.map(({ path, line, rule }) => `${path}:${line} (${rule})`);
  const deletedTests = diff.files.filter(removesTest).map((file) => file.previousPath ?? file.path);
  const lines = changedLines(diff);
  const { markerLookalikes = [], unscanned = [] } = diff;

  const findings: (Finding | false)[] = [
    diff.conflictMarkers.length > 0 && {
      code: "conflictMarkers",
      risk: "critical",
      fatal: true,
      message: `Conflict markers are left in ${listed(diff.conflictMarkers)}.`,
    },
    markerLookalikes.length > 0 && {
      code: "markerLookalike",
      risk: "critical",
      message: `Adds what looks like a conflict marker: ${listed(markerLookalikes)}.`,
    },
    protectedPaths.length > 0 && {
      code: "protectedPath",
      risk: "critical",
      message: `Changes a protected path: ${listed(protectedPaths)}.`,
    },
    secrets.length > 0 && {
      code: "secret",
      risk: "critical",
      message: `Adds what looks like a secret: ${listed(secrets)}.`,
    },
    unscanned.length > 0 && {
      code: "unscanned",
      risk: "critical",
      message: `The scan for secrets could not finish, so these files were not scanned: ${listed(unscanned)}.`,
    },
    lines > policy.limits.diffLines && {
      code: "largeDiff",
      risk: policy.risk.largeDiff,
      message: `Changes ${lines} lines; limits.diffLines is ${policy.limits.diffLines}.`,
    },
    deletedTests.length > 0 && {
      code: "deleteTests",
      risk: policy.risk.deleteTests,
      message: `Deletes tests: ${listed(deletedTests)}.`,
    },
  ];
  return findings.filter((finding) => finding !== false);
}

/** What merge rules ask about, beside the diff. */
interface Circumstances {
  approvedOnGitHub: boolean;
  provenance?: Provenance;
  proof?: Pick<ProofReport, "verdict" | "findings" | "untestedLines" | "unreachedLines"> | null;
}

/**
 * The risk of merging this diff: that of the first rule that matches, else `risk.merge`. An adopted pull request, or
 * one into another base, is at least High unless its rule names that case.
 */
export function mergeRisk(diff: DiffSummary, policy: Policy, circumstances: Circumstances): Finding {
  const { rules, merge } = policy.risk;
  const { provenance = OUR_OWN } = circumstances;
  for (const [index, rule] of rules.entries()) {
    if (!matches(rule, diff, circumstances)) continue;
    const conditions = conditionsOf(rule, diff, circumstances);
    const why = conditions.map(({ reason }) => reason).join(", and ");
    return {
      code: "merge",
      risk: rule.merge,
      rule: ruleId(rule),
      message: `Risk rule ${index + 1} makes this merge ${rule.merge}: ${why}.`,
    };
  }
  const unnamed = !atLeast(merge, "high") && unnamedCase({}, provenance);
  if (unnamed)
    return {
      code: "merge",
      risk: "high",
      message: `${unnamed}, and no risk rule that names this case matches.`,
    };
  const noRule = rules.length > 0 ? ", and no risk rule matches this one" : "";
  return { code: "merge", risk: merge, message: `A merge is ${merge} risk in this repository${noRule}.` };
}

/** Whether a proof could change which rule matches. The best one meets every condition that any could. */
export function turnsOnProof(diff: DiffSummary, policy: Policy, circumstances: Circumstances): boolean {
  const best = { verdict: "proven" as const, findings: [], untestedLines: 0, unreachedLines: 0 };
  const [withBest, withNone] = [best, null].map((proof) =>
    policy.risk.rules.find((rule) => matches(rule, diff, { ...circumstances, proof })),
  );
  return withBest !== withNone;
}

function matches(rule: MergeRule, diff: DiffSummary, circumstances: Circumstances): boolean {
  if (!atLeast(rule.merge, "high") && unnamedCase(rule.when, circumstances.provenance ?? OUR_OWN))
    return false;
  return conditionsOf(rule, diff, circumstances).every(({ holds }) => holds);
}

function unnamedCase(when: MergeRule["when"], { adoptedFrom, base }: Provenance): string | null {
  if (adoptedFrom && !when.adoptedFrom) return `It is ${adoptedFrom}'s pull request`;
  return base && !when.base ? `It merges into ${base}` : null;
}

function conditionsOf(
  { when }: MergeRule,
  diff: DiffSummary,
  { approvedOnGitHub, provenance = OUR_OWN, proof = null }: Circumstances,
): { holds: boolean; reason: string }[] {
  const paths = touchedPaths(diff.files);
  const lines = changedLines(diff);
  return [
    // `onlyPaths` usually lowers a risk and `anyPath` raises it, so only the second ignores letter case.
    when.onlyPaths && {
      holds: paths.length > 0 && paths.every(pathMatcher(when.onlyPaths, { anyCase: false })),
      reason: `only ${listed(when.onlyPaths)} changed`,
    },
    when.anyPath && {
      holds: paths.some(pathMatcher(when.anyPath, { anyCase: true })),
      reason: `a changed path matches ${listed(when.anyPath)}`,
    },
    when.maxLines === undefined
      ? undefined
      : { holds: lines <= when.maxLines, reason: `at most ${when.maxLines} lines changed` },
    when.approvedOnGitHub && { holds: approvedOnGitHub, reason: "a person approved this commit in a review" },
    when.proven && { holds: proof !== null && verdictForPolicy(proof) === "proven", reason: "it is proven" },
    when.maxUntestedLines === undefined
      ? undefined
      : {
          holds: proof !== null && proof.untestedLines + proof.unreachedLines <= when.maxUntestedLines,
          reason: `at most ${when.maxUntestedLines} changed lines are untested`,
        },
    when.adoptedFrom && {
      holds: isAdoptedFrom(when.adoptedFrom, provenance),
      reason: `${provenance.adoptedFrom} opened it`,
    },
    when.base && { holds: isBasedOn(when.base, provenance), reason: `it merges into ${provenance.base}` },
  ].filter((condition) => condition !== undefined);
}

/** Renaming a test so that it is no longer one removes it as surely as deleting it. */
function removesTest({ status, path, previousPath }: ChangedFile): boolean {
  if (status === "deleted") return isTestFile(path);
  return previousPath !== null && isTestFile(previousPath) && !isTestFile(path);
}

export function changedLines({ files }: Pick<DiffSummary, "files">): number {
  return files.reduce((sum, file) => sum + file.additions + file.deletions, 0);
}

const MOST_LISTED = 5;

function listed(names: string[]): string {
  const shown = names.slice(0, MOST_LISTED).join(", ");
  return names.length > MOST_LISTED ? `${shown} and ${names.length - MOST_LISTED} more` : shown;
}
