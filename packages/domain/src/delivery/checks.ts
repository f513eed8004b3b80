import { wait, type Waiting } from "../item/plan/plan";
import type { Wait } from "../item/plan/wait";
import { isAfter, MINUTE, plus, SECOND, type Instant } from "../words/instant";
import type { Check } from "../words/snapshot/repository";
import type { Candidate, Green } from "./candidate";
import { namesOf, type Tally } from "./check-tally";
import { describePass, describeShortfall, describeUndecided, list } from "./check-wording";

/** How long a first check has to appear where nothing suggests that there is CI. */
const NO_CI_GRACE = 8 * SECOND;
/** How long a check that only the base is known to get may take to appear. */
const BASE_GRACE = MINUTE;

type ChecksVerdict = Waiting | Green;

/** Waits while a check may yet end. Null when none is running, or none that the merge must wait for any longer. */
export function awaitRunning(candidate: Candidate, { reported }: Tally): Waiting | null {
  const { pull, base, policy, now, since } = candidate;
  const { pending, queued } = reported;
  const endFor = (checks: Check[], from: Instant): Instant =>
    plus(latest(from, ...checks.map(({ startedAt }) => startedAt)), policy.deadlines.checks * MINUTE);

  const running = { reason: "checks", summary: "Checks are running." } as const;
  if (pending.some(({ name }) => base.rules.requiredChecks.includes(name)))
    return waitOnHead(candidate, running);
  const runEnd = endFor(pending, since);
  if (pending.length > 0 && isAfter(runEnd, now)) return waitOnHead(candidate, { ...running, until: runEnd });

  const queueEnd = endFor(queued, latest(since, pull.checkSigns.lastEndedAt));
  if (queued.length === 0 || !isAfter(queueEnd, now)) return null;
  const summary = `Checks are queued: ${list(namesOf(queued))}.`;
  return waitOnHead(candidate, { reason: "checks", summary, until: queueEnd });
}

/** What the checks amount to, once nothing more is to be run again or mended. The first guard that holds decides. */
export function concludeChecks(candidate: Candidate, tally: Tally): ChecksVerdict {
  const { pull, base, policy, now } = candidate;
  const { queued, pending, failed, cancelled, passed, neutral, skipped } = tally.reported;
  const { required, usual, skippedOnDraft } = tally.missing;
  const toAppear = Math.min(policy.deadlines.firstCheck, policy.deadlines.checks) * MINUTE;
  const allow = (ms: number, summary: string, since = candidate.since): ChecksVerdict | null => {
    const until = plus(since, ms);
    return isAfter(until, now) ? waitOnHead(candidate, { reason: "firstCheck", summary, until }) : null;
  };

  if (!pull.checks) {
    const what = "This credential cannot read the checks";
    return allow(toAppear, `${what} so far.`) ?? notPassed("noChecks", `${what}.`);
  }

  const shortfall = describeShortfall(tally);
  const lacksRequired =
    required.length > 0 || cancelled.some(({ name }) => base.rules.requiredChecks.includes(name));
  // GitHub would refuse the merge, so there is nothing to approve: the wait itself goes to the inbox.
  if (lacksRequired && pull.mergeState === "blocked")
    return waitOnHead(candidate, { reason: "firstCheck", summary: shortfall, patienceMs: toAppear });

  const missing = [
    ...new Set([...required, ...usual, ...skippedOnDraft, ...namesOf([...queued, ...cancelled])]),
  ];
  const unpassed = namesOf([...failed, ...pending]);
  const grace =
    missing.length > 0 && allow(toAppear, shortfall, latest(candidate.since, pull.checkSigns.lastEndedAt));
  if (grace) return grace;
  if (unpassed.length > 0) return notPassed("unpassedChecks", shortfall, missing, unpassed);
  if (missing.length > 0) {
    const isNone = pull.checks.length === 0;
    const code =
      missing.length === skippedOnDraft.length ? "skippedChecks" : isNone ? "noChecks" : "missingChecks";
    return notPassed(code, shortfall, missing);
  }

  if (passed.length > 0) {
    const late = tally.onlyOnBase;
    const moment = late.length > 0 && allow(BASE_GRACE, `Giving ${list(late)} a moment to report.`);
    return moment || harmless("checks", describePass(tally, base.name));
  }
  if (neutral.length + skipped.length + tally.ignored.length > 0) {
    const what = `No check passed. ${describeUndecided(tally)}`;
    return allow(toAppear, what) ?? notPassed("skippedChecks", what);
  }
  if (tally.hasCi) {
    const what = "No checks were reported for this commit";
    return allow(toAppear, `${what} so far.`) ?? notPassed("noChecks", `${what}.`);
  }
  return (
    allow(NO_CI_GRACE, "No checks yet. Seeing whether any report.") ??
    harmless(
      "noChecks",
      "No checks were reported: this repository seems to have no CI for pull requests. That is not a pass.",
    )
  );
}

function waitOnHead(
  { pull, policy }: Candidate,
  fields: Pick<Wait, "reason" | "summary"> & Partial<Wait>,
): Waiting {
  return wait({ patienceMs: policy.deadlines.checks * MINUTE, subject: pull.headSha, ...fields });
}

function notPassed(
  code: string,
  what: string,
  missing: string[] = [],
  unpassed: string[] = [],
): ChecksVerdict {
  return {
    kind: "green",
    finding: { code, risk: "high", message: `${what} That is not a pass.` },
    missing,
    unpassed,
  };
}

function harmless(code: string, message: string): ChecksVerdict {
  return { kind: "green", finding: { code, risk: "safe", message }, missing: [], unpassed: [] };
}

function latest(first: Instant, ...others: (Instant | null)[]): Instant {
  return others.reduce<Instant>((last, time) => (time && isAfter(time, last) ? time : last), first);
}
