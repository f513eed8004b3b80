import { handledIds, isHandled, markHandled } from "../../item/handled";
import { outcomeOf } from "../../item/life";
import { asCourtesy } from "../../item/plan/courtesy";
import { isBranchEmpty, type IssueInput } from "./snapshot";
import { issueStep } from "./step";
import type { IssueDecision } from "./terms";

/** A start of the issue whose empty branch has been deleted. */
const collectedId = handledIds("collected");

/** Deletes an abandoned issue's branch if it holds no commit of its own. Once: a person may make it again. */
export function planLeftBranch(input: IssueInput): IssueDecision | null {
  const { state, snapshot } = input;
  const { branch, pull } = snapshot;
  const collected = collectedId(String(state.startedAt));
  if (outcomeOf(state) !== "abandoned" || isHandled(state, collected)) return null;
  if (branch?.name !== state.work.attempt.branch || !isBranchEmpty(input) || pull?.state === "open")
    return null;
  const deletion = issueStep(input, {
    transition: "collectBranch",
    summary: `Delete the empty branch ${branch.name}`,
    commands: [{ kind: "git.deleteBranch", branch: branch.name, sha: branch.head.sha, losesWork: false }],
    facts: [markHandled(collected)],
  });
  return asCourtesy(state, [collected], deletion);
}
