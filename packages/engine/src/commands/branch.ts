import type { CommandOf } from "@checkweigh/domain";
import { gitOf } from "../engine";
import { withOwnPull } from "../observe/own-pull";
import { Refused } from "../ports/failures";
import type { Publication, Unpublished } from "../ports/workspace";
import type { Scope } from "./scope";

export async function push(command: CommandOf<"git.push">, scope: Scope): Promise<string> {
  const { base, mergeParent } = command;
  const patch = await scope.engine.store.getBlob(scope.item, command.patch);
  return publish(
    command,
    { base, mergeParent, patch },
    { at: scope.step.plannedAt, replaces: command.onto === "new" ? null : base, alsoMerges: [] },
    scope,
  );
}

export async function pushTrain(command: CommandOf<"git.pushTrain">, scope: Scope): Promise<string> {
  const { base, heads, replaces, keepsHistory } = command;
  const { patch } = await gitOf(scope.engine, scope.state.key.repo).bundle(base, heads);
  return publish(
    command,
    { base, mergeParent: null, patch },
    { at: scope.step.plannedAt, replaces, alsoMerges: keepsHistory ? heads : [] },
    scope,
  );
}

export async function pushRevert(command: CommandOf<"git.pushRevert">, scope: Scope): Promise<string> {
  const { base, from, to, replaces } = command;
  const undone = await gitOf(scope.engine, scope.state.key.repo).revert(base, from, to);
  if (!undone) throw new Refused(`${base} does not hold ${to}, so there is nothing to revert.`);
  const changes = { base, mergeParent: null, patch: undone.patch };
  return publish(command, changes, { at: scope.step.plannedAt, replaces, alsoMerges: [] }, scope);
}

/** Where rules ask for a signature and we hold no key, GitHub makes the commit and signs it as the App's. */
async function publish(
  { branch, message: text, mustSign, signsOff }: CommandOf<"git.push" | "git.pushTrain" | "git.pushRevert">,
  changes: Unpublished,
  commit: Required<Omit<Publication, "message" | "author" | "beforeSending">>,
  { engine, state, forge, lease }: Scope,
): Promise<string> {
  const git = gitOf(engine, state.key.repo);
  const isByForge = mustSign && !git.signs;
  const { CHECKWEIGH_COMMIT_NAME: name, CHECKWEIGH_COMMIT_EMAIL: email } = engine.settings;
  const author = isByForge
    ? await forge.readAccount()
    : { name, email: email ?? (await forge.readAccount()).email };
  const message = signsOff ? `${text}\n\nSigned-off-by: ${author.name} <${author.email}>` : text;
  if (!isByForge)
    return git.push(branch, changes, { message, author, ...commit, beforeSending: lease.confirm });
  const parents = [changes.base, changes.mergeParent ?? [], commit.alsoMerges].flat();
  const sha = await forge.createCommit({ parents, changes: await git.listChanges(changes), message });
  await forge.moveBranch(branch, commit.replaces, sha);
  return sha;
}

export async function unpush({ branch, base, tree }: CommandOf<"git.unpush">, scope: Scope): Promise<void> {
  const head = (await scope.forge.readBranch(branch)).branch?.head;
  if (head?.tree !== tree || head.parents[0] !== base)
    throw new Refused(`The head of ${branch} is not our commit, so it stays.`);
  await scope.forge.moveBranch(branch, head.sha, base);
}

export async function closePull(
  { head }: CommandOf<"github.closePull">,
  { forge, state }: Scope,
): Promise<void> {
  const { pull } = await withOwnPull(forge, state, await forge.readBranch(head));
  if (pull?.state === "open") await forge.updatePull(pull.number, { state: "closed" });
}

/** A train was tested on one commit of its base, and a pause or a restart can part this from the plan that saw it. */
export async function merge(
  { pull, sha, method, base }: CommandOf<"github.merge">,
  { forge, state, step }: Scope,
): ReturnType<Scope["forge"]["merge"]> {
  if (state.key.kind === "train" && (await forge.readBranchHead(base)) !== step.plan.change?.base)
    throw new Refused(`${base} has moved since the train was tested.`);
  return forge.merge(pull, { sha, method });
}

/** GitHub can be set to delete a merged branch itself, and may get there first. */
export async function deleteBranch(
  { branch, sha }: CommandOf<"git.deleteBranch">,
  { forge }: Scope,
): Promise<void> {
  try {
    await forge.moveBranch(branch, sha, null);
  } catch (error) {
    if (!(error instanceof Refused) || (await forge.readBranchHead(branch)) !== null) throw error;
  }
}
