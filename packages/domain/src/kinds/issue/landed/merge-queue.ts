import type { Queued } from "../../../item/state";
import { dequeueDraft, waitInQueue, whyLeaveQueue } from "../../../delivery/queue";
import { asCourtesy } from "../../../item/plan/courtesy";
import { record, type Decision } from "../../../item/plan/plan";
import { waitForGitHub, waitWhileParked } from "../../../item/plan/waits";
import type { TimelineEntry } from "../../../words/snapshot/people";
import type { PullRequest } from "../../../words/snapshot/pull";
import { isAfter, plus, SECOND } from "../../../words/instant";
import { sendBack, type Landed } from "./landed";
import { objections, redirection } from "../objections";
import { newReviewFeedback } from "./reviews";
import { planSlash } from "../slash";
import { pullOf, type IssueInput } from "../snapshot";
import { issueStep } from "../step";

/** Nothing is pushed to a queued pull request. One that we queued is taken out when its approval no longer holds. */
export function planQueued(input: IssueInput, pull: PullRequest): Decision {
  const { queued, parked } = input.state;
  const isAskedForMore = newReviewFeedback(input, pull).feedback.length > 0;
  const why =
    whyLeaveQueue(input, pull, objections(input)) ??
    (queued && isAskedForMore ? "A reviewer has asked for more." : redirection(input));
  if (why) return issueStep(input, dequeueDraft(pull, why));
  return planSlash(input) ?? (parked ? waitWhileParked(parked) : waitInQueue(input));
}

/** Left in the queue, the pull request of an abandoned issue would merge. */
export function planLeftInQueue(input: IssueInput): Decision | null {
  const { state } = input;
  const pull = pullOf(input);
  const givenUp = `dequeue-${state.startedAt}`;
  if (state.outcome !== "abandoned" || !state.queued || state.handled.includes(givenUp)) return null;
  if (!pull?.isQueued || pull.state !== "open") return record({ type: "pull.dequeued" });
  return asCourtesy(state, [givenUp], issueStep(input, dequeueDraft(pull, "The issue was abandoned.")));
}

/** We queued it, and it is neither queued nor merged. */
export function planLeftQueue(input: Landed, approved: Queued): Decision {
  const { pull, comparison } = input;
  const left = { type: "pull.dequeued" } as const;
  const removal = lastRemoval(pull);
  const reason = removal?.subject ?? "";
  // A merge is recorded as a removal too, which can show before the merge does.
  if (/^merged?$/i.test(reason)) return waitForGitHub(input, "The merge queue is merging it.");
  if (pull.headSha !== approved.sha || comparison.conflicts.length > 0)
    return record(left, { type: "input.handled", ids: removal ? [removal.id] : [] });
  if (removal && isEjection(removal)) return repair(input, removal);
  return record(left, {
    type: "item.parked",
    summary: `#${pull.number} was taken out of the merge queue. ${reason}`.trim(),
    needsAttention: true,
  });
}

/** For a pull request that a person queued. A removal names no commit, so its time tells whether it was of this head. */
export function planEjected(input: Landed): Decision | null {
  const { pull, state, now } = input;
  const removal = lastRemoval(pull);
  if (!removal || !isEjection(removal) || state.handled.includes(removal.id)) return null;
  return isAfter(plus(removal.at, SECOND), state.work.head?.since ?? now) ? repair(input, removal) : null;
}

function lastRemoval({ timeline }: PullRequest): TimelineEntry | undefined {
  return timeline.findLast(({ kind }) => kind === "dequeued");
}

/** GitHub gives the reason as free text, such as `CI_TIMEOUT` or `failed_checks`. */
function isEjection({ subject }: TimelineEntry): boolean {
  return /fail|check|conflict|timed?[ _]?out|\bci\b/i.test(subject ?? "");
}

function repair(input: Landed, { id, subject }: TimelineEntry): Decision {
  const text = `The merge queue tested this branch on top of ${input.pull.base} and ejected it: ${subject}`;
  return sendBack(input, [{ kind: "queue", about: "a failure in the merge queue", text }], {
    type: "input.handled",
    ids: [id],
  });
}
