import { dequeueDraft, leaveQueue, waitInQueue } from "../../../delivery/queue";
import { grantOf } from "../../../delivery/state";
import { handledIds, isHandled } from "../../../item/handled";
import { outcomeOf } from "../../../item/life";
import { asCourtesy } from "../../../item/plan/courtesy";
import { record } from "../../../item/plan/plan";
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
  if (!pull?.isQueued || pull.state !== "open") return record({ type: "pull.dequeued" });
  return asCourtesy(state, [givenUp], issueStep(input, dequeueDraft(pull, "The issue was abandoned.")));
}
