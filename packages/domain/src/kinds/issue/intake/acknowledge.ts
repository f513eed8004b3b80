import { isHandled, markHandled, recordId } from "../../../item/handled";
import { asCourtesy } from "../../../item/plan/courtesy";
import { approverOf } from "../../../rules/risk/risk";
import type { IssueInput } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";

/**
 * Triage and proposals leave no mark on GitHub, and may take minutes. So the issue gets a reaction as its first run is
 * about to begin. Not sooner: a long queue would spend the hour's writes on reactions.
 */
export function acknowledgeFirst(input: IssueInput, next: IssueDecision): IssueDecision {
  const { snapshot, state, policy } = input;
  const { nodeId, viewerReacted } = snapshot.issue;
  const agent = next.kind === "plan" ? next.plan.agent : null;
  const id = recordId({ id: nodeId });
  const isNeedless = viewerReacted || isHandled(state, id) || policy.shadow;
  if (!agent || isNeedless || approverOf(policy.risk.comment)) return next;
  return asCourtesy(
    state,
    [id],
    issueStep(input, {
      transition: "acknowledge",
      summary: "Show that the issue is being looked at",
      agent,
      commands: [{ kind: "github.react", subjectId: nodeId, to: "the issue" }],
      facts: [markHandled(id)],
    }),
  );
}
