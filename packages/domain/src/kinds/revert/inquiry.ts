import { list } from "../../delivery/check-wording";
import { feedbackOn, rerunsOf } from "../../delivery/red-checks";
import { record, wait } from "../../item/plan/plan";
import { backOff } from "../../item/plan/waits";
import { short } from "../../rules/commands/fields";
import { isAfter, MINUTE, plus, type Instant } from "../../words/instant";
import { isUnfinished, type Check } from "../../words/snapshot/repository";
import { blameFor, type Blame } from "./blame";
import { revertStep, type RevertInput } from "./snapshot";
import type { RevertDecision, RevertTerms } from "./work";

/** How long a check that could not be run again is given to report a second result by itself. */
const SECOND_RESULT_MS = 2 * MINUTE;

/** Rules out a flake, and then names the culprit or tells a person why there is none. */
export function planInquiry(input: RevertInput): RevertDecision {
  const { snapshot, state, policy, now } = input;
  const { base, failures } = state.work;
  const blames = failures.flatMap(({ name }) => blameFor(name, snapshot.line, snapshot.suspects) ?? []);
  const deadline = plus(state.startedAt ?? now, policy.deadlines.checks * MINUTE);
  const isInTime = isAfter(deadline, now);
  const names = list(failures.map(({ name }) => name));
  const awaited = awaitBase(input, `Waiting for the results of ${names} on ${base}.`, deadline);

  const first = blames.find(({ kind }) => kind === "ours") ?? blames[0];
  if (!first)
    return isInTime ? awaited : tell(`${names} failed on ${base}, and a second try gave no result in time.`);
  const isOpen = blames.some((blame) => blame.kind === "untold" && blame.isPending);
  if (first.kind === "untold" && isOpen && isInTime) return awaited;

  const alike = blames.filter(({ kind, commit }) => kind === first.kind && commit === first.commit);
  const failed = first.commit.checks.filter(
    ({ name, status }) => status === "failed" && alike.some((blame) => blame.name === name),
  );
  // A forge runs a job again only once the rest of its workflow has ended.
  const isRunning = first.commit.checks.some(
    (check) =>
      isUnfinished(check) && failed.some(({ actions }) => actions && actions.runId === check.actions?.runId),
  );
  if (isRunning && isInTime) return awaited;

  const { sha } = first.commit;
  const tries = state.work.tries.filter((tried) => tried.sha === sha);
  const untried = failed.filter(({ name }) => !tries.some(({ names }) => names.includes(name)));
  if (untried.length > 0) return tryAgain(input, sha, untried);
  const failedTwice = failed.some(({ id }) => !tries.some(({ checkIds }) => checkIds.includes(id)));
  const until = plus(tries.at(-1)?.at ?? now, SECOND_RESULT_MS);
  if (!failedTwice && isAfter(until, now))
    return awaitBase(input, `Giving ${names} on ${base} a moment to report a second result.`, until);

  if (first.kind === "untold") return tell(blames.map((blame) => describeBlame(blame, base)).join(" "));
  const culprit = {
    ...{ merge: first.suspect.merge, from: first.from, failedTwice },
    checks: alike.map(({ name }) => name),
    failures: feedbackOn(failed, snapshot.logs),
  };
  return record<RevertTerms>({ type: "revert.blamed", culprit }, { type: "item.moved", stage: "working" });
}

/** No poll tells of a base's checks, so this wait looks again by itself. The planner goes on at `deadline`. */
export function awaitBase(input: RevertInput, summary: string, deadline: Instant): RevertDecision {
  const next = backOff(input, "base", 2 * MINUTE);
  const patienceMs = 2 * input.policy.deadlines.checks * MINUTE + SECOND_RESULT_MS;
  return wait({ reason: "base", summary, patienceMs, until: isAfter(next, deadline) ? deadline : next });
}

function tryAgain(input: RevertInput, sha: string, failed: Check[]): RevertDecision {
  const { snapshot, state } = input;
  const names = failed.map(({ name }) => name);
  const fact = { type: "revert.triedAgain", sha, names, checkIds: failed.map(({ id }) => id) } as const;
  const commands = snapshot.repository.capabilities.rerun ? rerunsOf(failed) : [];
  if (commands.length === 0) return record<RevertTerms>(fact);
  return revertStep(input, {
    transition: "rerunBase",
    summary: `Run ${list(names)} again on ${state.work.base} at ${short(sha)}, in case of a flake`,
    commands,
    facts: [fact],
  });
}

function describeBlame(blame: Blame, base: string): string {
  return `${blame.name} fails on ${base}. ${blame.kind === "untold" ? blame.why : ""}`;
}

function tell(what: string): RevertDecision {
  return record({ type: "item.finished", outcome: "closed", notice: `${what} Nothing was reverted.` });
}
