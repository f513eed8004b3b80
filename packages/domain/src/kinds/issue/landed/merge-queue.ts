import { dequeueDraft, leaveQueue, waitInQueue } from "../../../delivery/queue";
import { grantOf } from "../../../delivery/state";
import { handledIds, isHandled } from "../../../item/handled";
import { outcomeOf } from "../../../item/life";
import { asCourtesy } from "../../../item/plan/courtesy";
import { DONE, record, wait } from "../../../item/plan/plan";
import { elapsed, MINUTE, plus, SECOND } from "../../../words/instant";
import type { PullRequest } from "../../../words/snapshot/pull";
import { redirection } from "../objections";
import { planSlash } from "../slash";
import { pullOf, type IssueInput } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { openPullOf } from "./open-pull";

/** Nothing is pushed to a queued pull request. One that we queued is taken out when its approval no longer holds. */
export function planQueued(input: IssueInput, pull: PullRequest): IssueDecision {
  const leave = leaveQueue(openPullOf(input, pull), redirection(input, ["reset", "pivot", "fix"]));
  return leave ? issueStep(input, leave) : (planSlash(input) ?? waitInQueue(input));
}

/** A start of the issue after which the forge would not take its pull request out of the queue. */
const givenUpId = handledIds("dequeue");

/** Left in the queue, the pull request of an abandoned issue would merge. */
export function planLeftInQueue(input: IssueInput): IssueDecision | null {
  const { state } = input;
  const pull = pullOf(input);
  const givenUp = givenUpId(String(state.startedAt));
  if (outcomeOf(state) !== "abandoned" || !grantOf(state.work.delivery) || isHandled(state, givenUp))
    return null;
  if (!pull?.isQueued || pull.state !== "open")
    return mayYetBeQueued(input) ? null : record({ type: "pull.dequeued" });
  return asCourtesy(state, [givenUp], issueStep(input, dequeueDraft(pull, "The issue was abandoned.")));
}

/** A worker that stood still can deliver its request to queue long after another has taken the step over. */
const LATEST_ARRIVAL = 15 * MINUTE;

function mayYetBeQueued(input: IssueInput): boolean {
  const { queue } = input.state.work.delivery;
  return (
    queue.status === "asked" &&
    pullOf(input)?.state === "open" &&
    elapsed(queue.at, input.now) < LATEST_ARRIVAL
  );
}

/** Nothing wakes an issue that is over, so it looks by itself while such a request may arrive. */
export function watchForLateQueueing(input: IssueInput): IssueDecision {
  if (outcomeOf(input.state) !== "abandoned" || !mayYetBeQueued(input)) return DONE;
  const summary = "Making sure that an unanswered request does not put it in the merge queue.";
  return wait({ reason: "mergeQueue", summary, patienceMs: null, until: plus(input.now, 15 * SECOND) });
}
