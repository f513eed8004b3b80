import { isAfter, type Instant } from "../words/instant";
import type { PullRequest } from "../words/snapshot/pull";
import type { Check } from "../words/snapshot/repository";
import { matchesName } from "../words/text/names";
import type { Candidate } from "./candidate";
import { usualChecks, without } from "./expected-checks";

/** A head's checks, set against those that it should have. */
export interface Tally {
  reported: Record<Check["status"], Check[]>;
  /** The names of all that are required or usual. */
  expected: string[];
  /** Those that have not reported. */
  missing: { required: string[]; usual: string[]; skippedOnDraft: string[] };
  /** What the base has and the head lacks, where nothing else tells what pull requests get. */
  onlyOnBase: string[];
  /** Those that reported, and that the policy ignores. */
  ignored: string[];
  hasCi: boolean;
}

export function tallyChecks({ pull, base, comparison, owedChecks, delivery, policy }: Candidate): Tally {
  const { earlier, recentPulls } = pull.checkSigns;
  const { requiredChecks } = base.rules;
  const counts = (name: string): boolean =>
    requiredChecks.includes(name) || !policy.checks.ignore.some((pattern) => matchesName(pattern, name));
  const checks = reportedChecks(pull).filter(({ name }) => counts(name));
  const seen = namesOf(checks);
  const that = (status: Check["status"]): Check[] => checks.filter((check) => check.status === status);
  const usual = usualChecks(recentPulls, comparison.diff.files).filter(counts);
  const alsoExpected = distinct([...earlier, ...owedChecks]).filter(counts);
  const emptyRuns = pull.checkSigns.emptyRuns.filter(counts);
  const ignored = namesOf(pull.checks ?? []).filter((name) => !counts(name));

  const required = without(requiredChecks, seen);
  const absent = distinct([...without(usual, seen), ...without(alsoExpected, seen), ...emptyRuns]);
  // Where the rules name no check, any job may be the one that matters.
  const skippedOnDraft = distinct(namesOf(skippedWhileDraft(pull))).filter(
    (name) => counts(name) && (requiredChecks.length === 0 || absent.includes(name)),
  );
  const hasPrecedent = recentPulls.some(({ isSettled }) => isSettled);
  const baseNames = hasPrecedent ? [] : distinct(namesOf(base.checks)).filter(counts);
  const expected = distinct([...requiredChecks, ...usual, ...alsoExpected]);
  return {
    reported: {
      queued: that("queued"),
      pending: that("pending"),
      failed: that("failed"),
      cancelled: that("cancelled"),
      passed: that("passed"),
      neutral: that("neutral"),
      skipped: that("skipped"),
    },
    expected,
    missing: { required, usual: without(absent, [...required, ...skippedOnDraft]), skippedOnDraft },
    onlyOnBase: requiredChecks.length === 0 ? without(baseNames, seen) : [],
    ignored,
    hasCi:
      base.hasCiFiles ||
      delivery.checks.haveAppeared ||
      baseNames.length > 0 ||
      recentPulls.some(({ ran }) => ran.length > 0),
  };
}

export function reportedChecks(pull: PullRequest): Check[] {
  const skipped = skippedWhileDraft(pull);
  return (pull.checks ?? []).filter((check) => !skipped.includes(check));
}

export function namesOf(checks: Check[]): string[] {
  return checks.map(({ name }) => name);
}

/** A job skipped because the pull request was a draft says nothing about the code. */
function skippedWhileDraft(pull: PullRequest): Check[] {
  return (pull.checks ?? []).filter(
    ({ status, startedAt }) => status === "skipped" && wasDraftAt(pull, startedAt),
  );
}

/** Times are whole seconds, and a tie counts as a draft. */
function wasDraftAt({ timeline, isDraft }: PullRequest, time: Instant | null): boolean {
  const nextChange = timeline.find(({ kind, at }) =>
    kind === "markedReady"
      ? !time || !isAfter(time, at)
      : kind === "convertedToDraft" && time && isAfter(at, time),
  );
  return nextChange ? nextChange.kind === "markedReady" : isDraft;
}

function distinct(names: string[]): string[] {
  return [...new Set(names)];
}
