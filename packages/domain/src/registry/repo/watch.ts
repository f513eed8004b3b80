import {
  areMended,
  checkNamesIn,
  failuresIn,
  fromCommit,
  lacksCommitOf,
  lastJudged,
  resultOf,
  standingOf,
} from "../../delivery/base-checks";
import { isActive } from "../../item/life";
import type { RevertState } from "../../kinds/revert/work";
import { elapsed, isAfter, type Instant } from "../../words/instant";
import { isUnfinished, type CheckedCommit } from "../../words/snapshot/repository";
import { matchesName } from "../../words/text/names";
import type { Aftermath, AftermathEvent, Incident, KnownMerge } from "./aftermath";

/** One reading of a base. */
export interface BaseLook {
  base: string;
  /** Its newest commits along first parents, newest first. */
  line: CheckedCommit[];
  now: Instant;
  lagMs: number;
}

export function watchedOn({ merges }: Aftermath, base: string): KnownMerge[] {
  return merges.filter(({ merge, isWatched }) => isWatched && merge.base === base);
}

/** What a base with no incident shows of the merges that are watched there. */
export function judgeWatched(state: Aftermath, look: BaseLook): AftermathEvent[] {
  const { base, now, lagMs } = look;
  const watched = watchedOn(state, base);
  const ignoredChecks = watched.at(-1)?.merge.ignoredChecks ?? [];
  const line = withoutIgnored(look.line, ignoredChecks);
  const stillRed = state.knownRed.filter(
    (red) =>
      red.base === base && !fromCommit(line, red.sha).some((one) => resultOf(one, red.name) === "passed"),
  );
  const ended: AftermathEvent[] = [];
  for (const { merge, at } of watched) {
    // A reading that lags lacks the merge. So does one of a base that has since been rewritten or has run far ahead.
    if (!line.some(({ sha }) => sha === merge.commit) && elapsed(at, now) < lagMs) continue;
    const since = fromCommit(line, merge.commit);
    const failures = failuresIn(since).filter(({ name }) => !stillRed.some((red) => red.name === name));
    if (failures.length > 0)
      return [...ended, { type: "base.failed", number: state.reverts + 1, base, failures }];
    // A queue's commit arrives with the checks that passed in the queue, a moment before the base's own begin.
    if (merge.digest !== null && elapsed(at, now) < lagMs) continue;
    const message = whyOver(line, since, merge, now);
    if (message) ended.push({ type: "watch.ended", pull: merge.pull, message });
  }
  return ended;
}

/** Null while a check may yet report on the merge. Those that the commit before it had are expected too. */
function whyOver(
  line: CheckedCommit[],
  since: CheckedCommit[],
  { pull, firstCheckBy, checksBy }: KnownMerge["merge"],
  now: Instant,
): string | null {
  const reported = checkNamesIn(since);
  const isRunning = (name: string): boolean =>
    !lastJudged(since, name) &&
    since.some(({ checks }) => checks.some((one) => one.name === name && isUnfinished(one)));
  if (reported.some(isRunning))
    return isAfter(checksBy, now) ? null : `The checks after #${pull} did not end in time.`;
  const before = line.slice(since.length).find(({ checks }) => checks.length > 0);
  const expected = checkNamesIn(before ? [before] : []);
  const isWhole = reported.length > 0 && [...reported, ...expected].every((name) => hasEnded(since, name));
  if (!isWhole && isAfter(firstCheckBy, now)) return null;
  return reported.length > 0 ? `No check newly failed after #${pull}.` : `No check reported after #${pull}.`;
}

/** A job that was cancelled is usually replaced by one on a later commit. */
function hasEnded(since: CheckedCommit[], name: string): boolean {
  return since.some(({ checks }) => checks.some((one) => one.name === name && one.status !== "cancelled"));
}

function withoutIgnored(line: CheckedCommit[], patterns: string[]): CheckedCommit[] {
  const counts = ({ name }: { name: string }): boolean => !patterns.some((one) => matchesName(one, name));
  return line.map((commit) => ({ ...commit, checks: commit.checks.filter(counts) }));
}

/** What follows for the repository from a reading of the base, and from how far the incident's revert has come. */
export function judgeIncident(
  { number, since, failures: called }: Incident,
  revert: RevertState,
  { line, now, lagMs }: BaseLook,
): AftermathEvent[] {
  const { culprit, merged, failures } = revert.work;
  if (lacksCommitOf(line, called) && elapsed(since, now) < lagMs) return [];
  const isOver = !isActive(revert);
  const isGreen = areMended(line, failures);
  const events: AftermathEvent[] = [];
  if (culprit && merged)
    events.push({ type: "base.reverted", number, pull: culprit.merge.pull, rule: merged.rule });
  if (culprit && !isGreen) {
    const pause = { pull: culprit.merge.pull, checks: culprit.checks, isLeftRed: isOver };
    return [...events, { type: "base.paused", number, pause }];
  }
  if (!isOver) return [...events, { type: "base.resumed", number }];
  const stillRed = failures.filter((failure) => standingOf(line, failure) !== "green");
  return [...events, { type: "base.settled", number, stillRed }];
}
