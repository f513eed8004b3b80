import type { Command } from "../commands/catalog";
import type { PlanDraft } from "../plan/build";
import type { PlanInput } from "../plan/input";
import { wait, type Decision } from "../plan/plan";
import { backOff } from "../plan/waits";
import type { Finding } from "../risk/risk";
import type { PullRequest } from "../snapshot/pull";
import type { Check } from "../snapshot/repository";
import { isAfter, MINUTE, plus, SECOND, type Instant } from "../time/instant";

/** How long a first check has to appear where nothing suggests that there is CI. */
const NO_CI_GRACE = 8 * SECOND;
/** How long a check that the default branch has may take to appear beside those that have passed. */
const STRAGGLER_GRACE = MINUTE;

const names = (checks: Check[]): string => checks.map(({ name }) => name).join(", ");

/** Times are whole seconds, and a tie counts as a draft. */
function wasDraftAt({ timeline, isDraft }: PullRequest, time: Instant | null): boolean {
  const nextChange = timeline.find(({ kind, at }) =>
    kind === "markedReady"
      ? !time || !isAfter(time, at)
      : kind === "convertedToDraft" && time && isAfter(at, time),
  );
  return nextChange ? nextChange.kind === "markedReady" : isDraft;
}

/** A job skipped because the pull request was a draft says nothing about the code. */
function skippedOnDraft(pull: PullRequest): Check[] {
  return (pull.checks ?? []).filter(
    ({ status, startedAt }) => status === "skipped" && wasDraftAt(pull, startedAt),
  );
}

export function reportedChecks(pull: PullRequest): Check[] {
  const skipped = skippedOnDraft(pull);
  return (pull.checks ?? []).filter((check) => !skipped.includes(check));
}

/** A wait; the checks that failed; or, if a merge may be offered, what its approver should know of the checks. */
export function awaitChecks(
  { pull, snapshot, policy, now }: PlanInput & { pull: PullRequest },
  head: { since: Instant; hasHadChecks: boolean },
): Decision | Check[] | Finding {
  const { rules, baseChecks, hasWorkflows } = snapshot.repository;
  const checks = reportedChecks(pull);
  const that = (status: Check["status"]): Check[] => checks.filter((check) => check.status === status);
  const isReported = (name: string): boolean => checks.some((check) => check.name === name);
  const missing = pull.checks ? rules.requiredChecks.filter((name) => !isReported(name)) : [];
  const about = { patienceMs: policy.deadlines.checks * MINUTE, subject: pull.headSha };
  const allow = (ms: number, summary: string): Decision | null => {
    const until = plus(head.since, ms);
    return isAfter(until, now) ? wait({ reason: "firstCheck", summary, until, ...about }) : null;
  };

  if (that("pending").length > 0) return wait({ reason: "checks", summary: "Checks are running.", ...about });
  if (that("failed").length > 0) return that("failed");
  if (missing.length > 0)
    return wait({
      reason: "checks",
      summary: `Required checks have not reported: ${missing.join(", ")}.`,
      ...about,
    });
  // Where the rules name no check, any job may be the one that matters.
  const skipped = rules.requiredChecks.length === 0 ? skippedOnDraft(pull) : [];
  if (skipped.length > 0) {
    const what = `Skipped while this was a draft, and not run since: ${names(skipped)}.`;
    return (
      allow(policy.deadlines.firstCheck * MINUTE, what) ?? {
        code: "skippedChecks",
        risk: "high",
        message: `${what} That is not a pass.`,
      }
    );
  }
  if (that("passed").length > 0) {
    const stragglers = baseChecks.filter(
      ({ name }) => rules.requiredChecks.length === 0 && !isReported(name),
    );
    const late =
      stragglers.length > 0 && allow(STRAGGLER_GRACE, `Giving ${names(stragglers)} a moment to report.`);
    return late || { code: "checks", risk: "safe", message: `Checks passed: ${names(that("passed"))}.` };
  }

  const hasCi =
    !pull.checks ||
    hasWorkflows ||
    baseChecks.length > 0 ||
    head.hasHadChecks ||
    rules.requiredChecks.length > 0;
  if (!hasCi) {
    const message = "No checks were reported: this repository seems to have no CI. That is not a pass.";
    return (
      allow(NO_CI_GRACE, "No checks yet. Seeing whether any report.") ?? {
        code: "noChecks",
        risk: "safe",
        message,
      }
    );
  }
  const what = pull.checks
    ? "No checks were reported for this commit"
    : "This credential cannot read the checks";
  return (
    allow(policy.deadlines.firstCheck * MINUTE, `${what} so far.`) ?? {
      code: "noChecks",
      risk: "high",
      message: `${what}. That is not a pass.`,
    }
  );
}

/** Whether all of these fail on the default branch too. Once they have, a fix there counts only when it has passed. */
export function failsOnBase(failed: Check[], baseChecks: Check[], hasBefore: boolean): boolean {
  const isRed = ({ status }: Check): boolean => status === "failed" || (hasBefore && status === "pending");
  return failed.every(({ name }) => baseChecks.some((check) => check.name === name && isRed(check)));
}

export function waitForBase(input: PlanInput, failed: Check[]): Decision {
  return wait({
    reason: "base",
    summary: `${names(failed)} fails on ${input.snapshot.repository.defaultBranch} too.`,
    patienceMs: input.policy.deadlines.checks * MINUTE,
    until: backOff(input, "base", 10 * MINUTE),
  });
}

/** Null if none is a job that can be run again. */
export function rerunDraft(failed: Check[]): PlanDraft | null {
  const runIds = [...new Set(failed.flatMap(({ actions }) => actions?.runId ?? []))];
  if (runIds.length === 0) return null;
  return {
    transition: "rerunChecks",
    summary: `Run ${names(failed)} again, in case of a flake`,
    commands: runIds.map((runId): Command => {
      const jobs = failed.filter(({ actions }) => actions?.runId === runId);
      return {
        kind: "github.rerunChecks",
        runId,
        checkIds: jobs.map(({ id }) => id),
        names: jobs.map(({ name }) => name),
      };
    }),
  };
}

export function describeFailure({ id, name, summary, url }: Check, logs: Record<string, string>): string {
  return [name, summary, logs[id] ?? url].filter(Boolean).join("\n\n");
}
