import { requireSigning } from "../../../delivery/signing";
import { waitForAgent } from "../../../item/runs/launch";
import { hasName } from "../../../words/text/names";
import { labelCommands } from "../labels";
import { baseNameOf } from "../routing";
import { baseOf, type IssueInput } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";

export function planAssign(input: IssueInput): IssueDecision {
  const { snapshot, state, policy, capacity } = input;
  const { issue } = snapshot;
  const base = baseOf(snapshot);
  const { lane } = state.work.attempt;
  const agent = lane?.agent ?? capacity.agent;
  const unsigned = !lane && requireSigning(input, base);
  if (unsigned) return unsigned;
  if (!agent) return waitForAgent(input);

  // The name holds no text of the issue's, and stays when another agent takes over.
  const branch = state.work.attempt.branch ?? snapshot.branch?.name ?? `${agent}/${issue.number}`;
  const isNew = !state.work.attempt.branch && !snapshot.branch;
  const logins = policy.assignees.filter((login) => !hasName(issue.assignees, login));
  return issueStep(input, {
    transition: "assign",
    summary: `Assign the issue to ${agent}`,
    to: "assigned",
    agent: lane ? null : agent,
    commands: [
      ...labelCommands(input, [agent], "keep"),
      // An agent's branch is made by its first push, since a new branch at the base's head sets CI off again.
      isNew && lane && { kind: "git.createBranch", branch, sha: base.sha },
      isNew && logins.length > 0 && { kind: "github.assign", issue: issue.number, logins },
    ],
    facts: state.work.attempt.branch
      ? []
      : [
          {
            type: "branch.adopted",
            name: branch,
            pull: null,
            base: baseNameOf(snapshot),
            origin: isNew && !lane ? "new" : "ours",
          },
        ],
  });
}
