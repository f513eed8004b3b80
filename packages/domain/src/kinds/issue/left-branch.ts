import { asCourtesy } from "../../item/plan/courtesy";
import type { Decision } from "../../item/plan/plan";
import { isBranchEmpty, type IssueInput } from "./snapshot";
import { issueStep } from "./step";

/** Deletes an abandoned issue's branch if it holds no commit of its own. Once: a person may make it again. */
export function planLeftBranch(input: IssueInput): Decision | null {
  const { state, snapshot } = input;
  const { branch, pull } = snapshot;
  const collected = `collected-${state.startedAt}`;
  if (state.outcome !== "abandoned" || state.handled.includes(collected)) return null;
  if (branch?.name !== state.work.branch || !isBranchEmpty(input) || pull?.state === "open") return null;
  const deletion = issueStep(input, {
    transition: "collectBranch",
    summary: `Delete the empty branch ${branch.name}`,
    commands: [{ kind: "git.deleteBranch", branch: branch.name, sha: branch.head.sha, losesWork: false }],
    facts: [{ type: "input.handled", ids: [collected] }],
  });
  return asCourtesy(state, [collected], deletion);
}
