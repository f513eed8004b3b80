import { isHandled, markHandled, recordId } from "../item/handled";
import { record } from "../item/plan/plan";
import { waitForGitHub } from "../item/plan/waits";
import { elapsed, isAfter, MINUTE, plus, SECOND, type Instant } from "../words/instant";
import type { TimelineEntry } from "../words/snapshot/people";
import type { PullRequest } from "../words/snapshot/pull";
import { repair, type Candidate, type Move, type OpenPull } from "./candidate";

/** How long after we queued a pull request a read that shows it neither queued nor removed is taken to lag. */
const MAY_LAG = 5 * MINUTE;

/** For a pull request that is not in the merge queue. Null unless we had put it there. */
export function afterQueue(input: OpenPull): Move | null {
  const { pull, delivery, snapshot, takesCommits } = input;
  if (delivery.queue.status !== "queued") return null;
  const left = { type: "pull.dequeued" } as const;
  const removal = lastRemoval(pull);
  const reason = removal?.subject ?? "";
  // If we gave up a place that it still has, it would pass for a person's, and a later no would leave it there.
  const { at, grant } = delivery.queue;
  const mayLag = at && elapsed(at, input.now) < MAY_LAG && pull.headSha === grant.sha;
  if (mayLag && !(removal && isSince(removal, at)))
    return waitForGitHub(input, "The forge shows it neither in the merge queue nor taken out of it.");
  // A merge is recorded as a removal too, which can show before the merge does.
  if (/^merged?$/i.test(reason)) return waitForGitHub(input, "The merge queue is merging it.");
  const conflicts = Boolean(snapshot.comparison?.conflicts.length);
  const isOutdated = takesCommits
    ? conflicts || pull.headSha !== grant.sha
    : // A train or a revert is built again on the new base, unless it was a person who took it out.
      conflicts && removal && isEjection(removal);
  if (isOutdated) return record(left, markHandled(...(removal ? [recordId(removal)] : [])));
  if (takesCommits && removal && isEjection(removal)) return repairEjected(pull, removal);
  return record(left, {
    type: "item.parked",
    summary: `#${pull.number} was taken out of the merge queue. ${reason}`.trim(),
    needsAttention: true,
  });
}

/** For a pull request that a person queued. A removal names no commit, so its time tells whether it was of this head. */
export function answerEjection({ pull, state, since, takesCommits }: Candidate): Move | null {
  const removal = lastRemoval(pull);
  if (!takesCommits || !removal || !isEjection(removal) || isHandled(state, recordId(removal))) return null;
  return isSince(removal, since) ? repairEjected(pull, removal) : null;
}

/** The forge's times are whole seconds. */
function isSince({ at }: TimelineEntry, since: Instant): boolean {
  return isAfter(plus(at, SECOND), since);
}

function lastRemoval({ timeline }: PullRequest): TimelineEntry | undefined {
  return timeline.findLast(({ kind }) => kind === "dequeued");
}

/** GitHub gives the reason as free text, such as `CI_TIMEOUT` or `failed_checks`. */
function isEjection({ subject }: TimelineEntry): boolean {
  return /fail|check|conflict|timed?[ _]?out|\bci\b/i.test(subject ?? "");
}

function repairEjected(pull: PullRequest, removal: TimelineEntry): Move {
  const text = `The merge queue tested this branch on top of ${pull.base} and ejected it: ${removal.subject}`;
  return repair(
    [{ kind: "queue", about: "a failure in the merge queue", text }],
    markHandled(recordId(removal)),
  );
}
