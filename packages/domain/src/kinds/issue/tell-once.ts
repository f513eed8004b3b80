import { isHandled, markerId, markHandled } from "../../item/handled";
import type { Message } from "../../item/kind";
import { asCourtesy } from "../../item/plan/courtesy";
import { markerOf } from "../../rules/marks/markers";
import type { IssueInput } from "./snapshot";
import { issueComment, issueStep } from "./step";
import type { IssueDecision } from "./terms";

/** Says why something that a person did has no effect. Null once it has been said, and in shadow mode. */
export function tellOnce(
  input: IssueInput,
  summary: string,
  message: Message,
  id = markerId(message.marker),
): IssueDecision | null {
  const { snapshot, state, policy } = input;
  const isTold =
    isHandled(state, id) || snapshot.issue.comments.some((comment) => markerOf(comment) === message.marker);
  if (isTold || policy.shadow) return null;
  return asCourtesy(
    state,
    [id],
    issueStep(input, {
      transition: "refuseCommand",
      summary,
      commands: [issueComment(snapshot, message)],
      facts: [markHandled(id)],
    }),
  );
}
