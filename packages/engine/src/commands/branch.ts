import type { CommandOf, IssueReading } from "@checkweigh/domain";
import { gitOf } from "../engine";
import { Refused } from "../ports/failures";
import type { Scope } from "./handlers";

export async function push(
  command: CommandOf<"git.push">,
  { engine, state, step, item, github }: Scope,
): Promise<string> {
  const { branch, base, mergeParent, message, mustSign } = command;
  const git = gitOf(engine, state.key.repo);
  const changes = { base, mergeParent, patch: await engine.store.getBlob(item, command.patch) };
  if (!mustSign || git.signs) return git.push(branch, changes, { message, at: step.plannedAt });

  const sha = await github.createCommit({
    parents: mergeParent ? [base, mergeParent] : [base],
    changes: await git.listChanges(changes),
    message,
  });
  await github.moveBranch(branch, base, sha);
  return sha;
}

function read({ github, state }: Scope, branch: string): Promise<IssueReading> {
  return github.readIssue(state.key.number, { branch, projects: false });
}

export async function unpush({ branch, base, tree }: CommandOf<"git.unpush">, scope: Scope): Promise<void> {
  const head = (await read(scope, branch)).branch?.head;
  if (head?.tree !== tree || head.parents[0] !== base)
    throw new Refused(`The head of ${branch} is not our commit, so it stays.`);
  await scope.github.moveBranch(branch, head.sha, base);
}

export async function closePull({ head }: CommandOf<"github.closePull">, scope: Scope): Promise<void> {
  const { pull } = await read(scope, head);
  if (pull?.state === "open") await scope.github.updatePull(pull.number, { state: "closed" });
}

/** GitHub can be set to delete a merged branch itself, and may get there first. */
export async function deleteBranch(
  { branch, sha }: CommandOf<"git.deleteBranch">,
  { github }: Scope,
): Promise<void> {
  try {
    await github.moveBranch(branch, sha, null);
  } catch (error) {
    if (!(error instanceof Refused) || (await github.readBranchHead(branch)) !== null) throw error;
  }
}
