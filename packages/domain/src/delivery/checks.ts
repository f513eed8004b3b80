import { wait, type Waiting } from "../item/plan/plan";
import type { Wait } from "../item/plan/wait";
import { isAfter, MINUTE, plus, SECOND, type Instant } from "../words/instant";
import type { Check } from "../words/snapshot/repository";
import type { Candidate, Green } from "./candidate";
import { namesOf, tallyChecks, type Tally } from "./check-tally";

/** How long a first check has to appear where nothing suggests that there is CI. */
const NO_CI_GRACE = 8 * SECOND;
/** How long a check that only the base is known to get may take to appear. */
const BASE_GRACE = MINUTE;

type ChecksVerdict = Waiting | { kind: "red"; failed: Check[] } | Green;

/** The first guard that holds decides. */
export function awaitChecks(candidate: Candidate): ChecksVerdict {
  const { pull, base, policy, now } = candidate;
  const tally = tallyChecks(candidate);
  const { queued, pending, failed, passed, neutral, skipped } = tally.reported;
  const { required, usual, skippedOnDraft } = tally.missing;
  const toFinish = policy.deadlines.checks * MINUTE;
  const toAppear = Math.min(policy.deadlines.firstCheck * MINUTE, toFinish);
  const waitFor = (fields: Pick<Wait, "reason" | "summary"> & Partial<Wait>): Waiting =>
    wait({ patienceMs: toFinish, subject: pull.headSha, ...fields });
  const allow = (ms: number, summary: string, since = candidate.since): ChecksVerdict | null => {
    const until = plus(since, ms);
    return isAfter(until, now) ? waitFor({ reason: "firstCheck", summary, until }) : null;
  };

  if (!pull.checks) {
    const what = "This credential cannot read the checks";
    return allow(toAppear, `${what} so far.`) ?? notPassed("noChecks", `${what}.`);
  }
  if (pending.length > 0) return waitFor({ reason: "checks", summary: "Checks are running." });

  const absence = describeAbsence(tally);
  const quietSince = latest(candidate.since, pull.checkSigns.lastEndedAt);
  const queueEnd = plus(latest(quietSince, ...queued.map(({ startedAt }) => startedAt)), toFinish);
  if (queued.length > 0 && isAfter(queueEnd, now))
    return waitFor({
      reason: "checks",
      summary: `Checks are queued: ${list(namesOf(queued))}.`,
      until: queueEnd,
    });
  if (failed.length > 0) return { kind: "red", failed };

  const missing = [...new Set([...required, ...usual, ...skippedOnDraft, ...namesOf(queued)])];
  // GitHub would refuse the merge, so there is nothing to approve: the wait itself goes to the inbox.
  if (required.length > 0 && pull.mergeState === "blocked")
    return waitFor({ reason: "firstCheck", summary: absence, patienceMs: toAppear });
  if (missing.length > 0) {
    const code =
      missing.length === skippedOnDraft.length
        ? "skippedChecks"
        : pull.checks.length === 0
          ? "noChecks"
          : "missingChecks";
    return allow(toAppear, absence, quietSince) ?? notPassed(code, absence, missing);
  }

  if (passed.length > 0) {
    const late = tally.onlyOnBase;
    const grace = late.length > 0 && allow(BASE_GRACE, `Giving ${list(late)} a moment to report.`);
    return grace || harmless("checks", describePass(tally, base.name));
  }
  if (neutral.length + skipped.length > 0) {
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

function notPassed(code: string, what: string, missing: string[] = []): ChecksVerdict {
  return { kind: "green", finding: { code, risk: "high", message: `${what} That is not a pass.` }, missing };
}

function harmless(code: string, message: string): ChecksVerdict {
  return { kind: "green", finding: { code, risk: "safe", message }, missing: [] };
}

function describeAbsence({ missing, reported }: Tally): string {
  return sentences(
    ["Required checks have not reported", missing.required],
    ["Expected checks have not reported", missing.usual],
    [
      "Skipped while this was a draft, and not run since",
      missing.skippedOnDraft.filter((name) => !missing.required.includes(name)),
    ],
    ["Queued, and never started", namesOf(reported.queued)],
  );
}

function describePass(tally: Tally, base: string): string {
  const { reported, expected, onlyOnBase } = tally;
  const passed = namesOf(reported.passed);
  const isWhole = expected.every((name) => passed.includes(name));
  return [
    sentences([isWhole ? "Checks passed" : "Passed", passed]),
    describeUndecided(tally),
    sentences([`Seen only on ${base}, and not reported here`, onlyOnBase]),
  ]
    .filter(Boolean)
    .join(" ");
}

function describeUndecided({ reported }: Tally): string {
  return sentences(["Skipped", namesOf(reported.skipped)], ["Neutral", namesOf(reported.neutral)]);
}

function sentences(...parts: [lead: string, names: string[]][]): string {
  return parts.flatMap(([lead, names]) => (names.length > 0 ? `${lead}: ${list(names)}.` : [])).join(" ");
}

function list(names: string[]): string {
  return [...new Set(names)].join(", ");
}

function latest(first: Instant, ...others: (Instant | null)[]): Instant {
  return others.reduce<Instant>((last, time) => (time && isAfter(time, last) ? time : last), first);
}
