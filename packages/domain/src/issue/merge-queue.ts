import { approverOfHead } from "../merging/reviews";
import { asCourtesy } from "../plan/courtesy";
import { record, wait, type Decision } from "../plan/plan";
import { waitForGitHub } from "../plan/waits";
import type { TimelineEntry } from "../snapshot/people";
import type { PullRequest } from "../snapshot/pull";
import { isAfter, MINUTE, plus, SECOND } from "../time/instant";
import { sendBack, type Landed } from "./landed";
import { newReviewFeedback } from "./reviews";
import { slashesOf } from "./slash";
import { hasLabel, pullOf, type IssueInput } from "./snapshot";
import { issueStep } from "./step";
import type { IssueWork } from "./work";

/** Nothing is pushed to a queued pull request. One that we queued is taken out when its approval no longer holds. */
export function planQueued(input: IssueInput, pull: PullRequest): Decision {
  const why = input.state.work.enqueued && whyVoided(input, pull, input.state.work.enqueued);
  if (!why)
    return wait({
      reason: "mergeQueue",
      summary: "It is in the merge queue.",
      patienceMs: input.policy.deadlines.checks * MINUTE,
    });
  return dequeue(input, pull, why);
}

/** Left in the queue, the pull request of an abandoned issue would merge. */
export function planLeftInQueue(input: IssueInput): Decision | null {
  const { state } = input;
  const pull = pullOf(input);
  const givenUp = `dequeue-${state.startedAt}`;
  if (state.outcome !== "abandoned" || !state.work.enqueued || state.handled.includes(givenUp)) return null;
  if (!pull?.isQueued || pull.state !== "open") return record({ type: "pull.dequeued" });
  return asCourtesy(state, [givenUp], dequeue(input, pull, "The issue was abandoned."));
}

function dequeue(input: IssueInput, pull: PullRequest, why: string): Decision {
  return issueStep(input, {
    transition: "dequeue",
    summary: `Take #${pull.number} out of the merge queue`,
    commands: [{ kind: "github.dequeue", pull: pull.number, nodeId: pull.nodeId }],
    notes: [why],
    facts: [{ type: "pull.dequeued" }],
  });
}

function whyVoided(
  input: IssueInput,
  pull: PullRequest,
  approved: NonNullable<IssueWork["enqueued"]>,
): string | null {
  const { state, snapshot, policy } = input;
  const order = slashesOf(input).find(
    ({ name, comment }) => comment.author.canWrite && name !== "lfg" && name !== "retry",
  );
  if (pull.headSha !== approved.sha || pull.base !== approved.base)
    return "It is no longer what was approved.";
  if (newReviewFeedback(input, pull).feedback.length > 0) return "A reviewer has asked for more.";
  // No step is taken while it is queued, so the latest is the one that queued it.
  const approver = state.step?.plan.approvedBy;
  if (approver && !approverOfHead(pull)) return `${approver}'s approval on GitHub no longer stands.`;
  if (order) return `${order.comment.author.login} said /${order.name}.`;
  if (state.parked) return state.parked.summary;
  return snapshot.issue.state === "closed" || hasLabel(input, policy.labels.humanOnly)
    ? "The issue was taken from Checkweigh."
    : null;
}

/** We queued it, and it is neither queued nor merged. */
export function planLeftQueue(input: Landed, approved: NonNullable<IssueWork["enqueued"]>): Decision {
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
