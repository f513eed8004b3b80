import type { Command } from "../commands/catalog";
import { record, wait, type Decision } from "../plan/plan";
import { backOff } from "../plan/waits";
import type { Finding } from "../risk/risk";
import type { PullRequest } from "../snapshot/pull";
import type { Check } from "../snapshot/repository";
import { isAfter, MINUTE, plus, SECOND } from "../time/instant";
import { sendBack, type Landed } from "./landed";
import { updateBranch } from "./merge";
import { issueStep } from "./step";
import type { Feedback } from "./work";

/** How long a first check has to appear where nothing suggests that there is CI. */
const NO_CI_GRACE = 8 * SECOND;
/** How long a check that the default branch has may take to appear beside those that have passed. */
const STRAGGLER_GRACE = MINUTE;

const names = (checks: Check[]): string => checks.map(({ name }) => name).join(", ");

/** A job skipped because the pull request was a draft says nothing about the code. Times are whole seconds. */
function reportedChecks(pull: PullRequest): Check[] {
  const readyAt = pull.timeline.findLast(({ kind }) => kind === "markedReady")?.at;
  const wasDraft = ({ startedAt }: Check): boolean =>
    readyAt !== undefined && !(startedAt && isAfter(startedAt, readyAt));
  return (pull.checks ?? []).filter(
    (check) => check.status !== "skipped" || !(pull.isDraft || wasDraft(check)),
  );
}

/** What to do about the head's checks; or, if they let a merge be offered, what its approver should know of them. */
export function judgeChecks(input: Landed): Decision | Finding {
  const { pull, snapshot, state, policy, now } = input;
  const { rules, baseChecks, hasWorkflows } = snapshot.repository;
  const checks = reportedChecks(pull);
  const [pending, failed, passed] = (["pending", "failed", "passed"] as const).map((status) =>
    checks.filter((check) => check.status === status),
  );
  const isReported = (name: string): boolean => checks.some((check) => check.name === name);
  const missing = pull.checks ? rules.requiredChecks.filter((name) => !isReported(name)) : [];
  const patienceMs = policy.deadlines.checks * MINUTE;
  const waitForFirst = (ms: number, summary: string): Decision | null => {
    const until = plus(state.work.head?.since ?? now, ms);
    return isAfter(until, now)
      ? wait({ reason: "firstCheck", summary, patienceMs, until, subject: pull.headSha })
      : null;
  };

  if (checks.length > 0 && !state.work.hasHadChecks) return record({ type: "checks.appeared" });
  if (pending?.length)
    return wait({ reason: "checks", summary: "Checks are running.", patienceMs, subject: pull.headSha });
  if (failed?.length) return planRedChecks(input, failed);
  if (missing.length > 0) {
    return wait({
      reason: "checks",
      summary: `Required checks have not reported: ${missing.join(", ")}.`,
      patienceMs,
      subject: pull.headSha,
    });
  }
  if (passed?.length) {
    const stragglers = baseChecks.filter(
      ({ name }) => rules.requiredChecks.length === 0 && !isReported(name),
    );
    const late =
      stragglers.length > 0 &&
      waitForFirst(STRAGGLER_GRACE, `Giving ${names(stragglers)} a moment to report.`);
    return late || { code: "checks", risk: "safe", message: `Checks passed: ${names(passed)}.` };
  }

  const hasCi =
    !pull.checks ||
    hasWorkflows ||
    baseChecks.length > 0 ||
    state.work.hasHadChecks ||
    rules.requiredChecks.length > 0;
  if (!hasCi) {
    const message = "No checks were reported: this repository seems to have no CI. That is not a pass.";
    return (
      waitForFirst(NO_CI_GRACE, "No checks yet. Seeing whether any report.") ?? {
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
    waitForFirst(policy.deadlines.firstCheck * MINUTE, `${what} so far.`) ?? {
      code: "noChecks",
      risk: "high",
      message: `${what}. That is not a pass.`,
    }
  );
}

/** Neither a flake nor a broken default branch is the agent's fault, so those are ruled out first. */
function planRedChecks(input: Landed, failed: Check[]): Decision {
  const { pull, snapshot, state, policy } = input;
  const { baseChecks, defaultBranch } = snapshot.repository;
  const { rerunHead, wasBaseRed } = state.work;
  const onBase = (status: Check["status"]): Check[] =>
    failed.filter(({ name }) => baseChecks.some((check) => check.name === name && check.status === status));
  const runIds = [...new Set(failed.flatMap(({ actions }) => actions?.runId ?? []))];
  const shared = [...onBase("failed"), ...(wasBaseRed ? onBase("pending") : [])];
  const isBaseRed = shared.length >= failed.length;

  // A job that is run again tests the same commits, so it would never see the default branch's fix.
  if (wasBaseRed && !isBaseRed && input.comparison.behind > 0) return updateBranch(input, false);
  if (runIds.length > 0 && (rerunHead !== pull.headSha || (wasBaseRed && !isBaseRed))) {
    return issueStep(input, {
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
      facts: [{ type: "checks.rerun", head: pull.headSha }],
    });
  }
  if (isBaseRed) {
    if (!wasBaseRed) return record({ type: "checks.baseRed" });
    return wait({
      reason: "base",
      summary: `${names(failed)} fails on ${defaultBranch} too.`,
      patienceMs: policy.deadlines.checks * MINUTE,
      until: backOff(input, "base", 10 * MINUTE),
    });
  }
  const feedback = failed.map(({ id, name, summary, url }): Feedback => ({
    kind: "checks",
    about: "a failed check",
    text: [name, summary, snapshot.logs[id] ?? url].filter(Boolean).join("\n\n"),
  }));
  return sendBack(input, feedback);
}
