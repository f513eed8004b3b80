import type { InconclusiveCode, TrialOutcome } from "./trial";

export type ProofVerdict = "failed" | "contested" | "proven" | "unproven";

export type ProofFindingCode =
  | "off"
  | "noTests"
  | "headFails"
  | "baseTestsFail"
  | "testRemoved"
  | "testSkipped"
  | "testChanged"
  | "settingsChanged"
  | "passesOnBase"
  | "cannotLoad"
  | "settingUnusable"
  | "untested"
  | "more"
  | InconclusiveCode;

export interface ProofFinding {
  code: ProofFindingCode;
  /** Null, as `line` is, for a finding about the whole change. */
  path: string | null;
  /** In the head. What was removed is placed where it stood. */
  line: number | null;
  endLine?: number;
  message: string;
}

export interface ProofReport {
  verdict: ProofVerdict;
  findings: ProofFinding[];
  /** Changed lines that can be undone or mutated with no test failing. */
  untestedLines: number;
  /** Changed lines of which nothing is known, since a trial timed out, flaked or was not made. */
  unreachedLines: number;
  /** The first few of the head's tests that fail on the base's code. Empty without a JUnit report. */
  provingTests: string[];
  /** How many trials ended in each way. */
  trials: Partial<Record<TrialOutcome, number>>;
  /** `testRunMs` is one run of the head's tests, or null if they never passed. */
  cost: { totalMs: number; testRunMs: number | null };
}

export const MOST_NAMED_TESTS = 10;
const MOST_FINDINGS = 200;

export function aboutChange(code: ProofFindingCode, message: string): ProofFinding {
  return { code, path: null, line: null, message };
}

/** Keeps a report small enough to store. */
export function firstFindings(findings: ProofFinding[]): ProofFinding[] {
  const more = findings.length - MOST_FINDINGS;
  if (more <= 0) return findings;
  const note = aboutChange(
    "more",
    `Findings that are not listed: ${more}. The counts of lines include them.`,
  );
  return [...findings.slice(0, MOST_FINDINGS), note];
}

/** A weakened assertion or a rigged test command can still be proven, so policy trusts no such proof unread. */
export function altersWhatJudgesIt({ findings }: Pick<ProofReport, "findings">): boolean {
  return findings.some(({ code }) => code === "testChanged" || code === "settingsChanged");
}

export function verdictForPolicy(report: Pick<ProofReport, "verdict" | "findings">): ProofVerdict {
  return report.verdict === "proven" && altersWhatJudgesIt(report) ? "contested" : report.verdict;
}

/** No test can need a change that only touches docs and comments, or only adds tests. */
export function hasNothingToProve({
  verdict,
  findings,
  trials,
  untestedLines,
  unreachedLines,
}: ProofReport): boolean {
  return (
    verdict === "unproven" &&
    untestedLines + unreachedLines === 0 &&
    Object.keys(trials).every((outcome) => outcome === "passed") &&
    findings.every(({ code }) => code === "passesOnBase" || code === "settingUnusable")
  );
}
