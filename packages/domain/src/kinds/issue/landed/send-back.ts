import type { Feedback } from "../../../rules/prompts/feedback";
import type { PullRequest } from "../../../words/snapshot/pull";
import type { IssueInput, OnBranch } from "../snapshot";
import { move } from "../step";
import type { IssueDecision, IssueFact } from "../terms";

/** An issue whose pull request is ready for review. */
export interface Landed extends OnBranch {
  pull: PullRequest;
}

/** Back to the head of the queue. */
export function sendBack(input: IssueInput, feedback: Feedback[], ...facts: IssueFact[]): IssueDecision {
  return move(input, "ready", ...facts, { type: "issue.returned", feedback });
}
