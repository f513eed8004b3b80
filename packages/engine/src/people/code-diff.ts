import type { Plan } from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import type { Queries } from "../ports/queries";
import type { ShownDiff } from "../ports/workspace";

/** Whether `codeDiff` has anything to show for this plan. */
export function hasCode({ change, commands }: Plan): boolean {
  return (
    change !== null || commands.some(({ kind }) => kind === "git.pushTrain" || kind === "git.pushRevert")
  );
}

export async function codeDiff(engine: Engine & { store: Queries }, id: string): Promise<ShownDiff | null> {
  const row = await engine.store.step(id);
  if (!row) return null;
  const git = gitOf(engine, row.repo);
  const { change, commands } = row.step.plan;

  // A train has no commit or stored patch until it is pushed, so it is put together as the push will do it.
  const train = commands.find((command) => command.kind === "git.pushTrain");
  if (train) {
    const { base, heads } = train;
    return git.showDiff(base, base, {
      base,
      mergeParent: null,
      patch: (await git.bundle(base, heads)).patch,
    });
  }
  const revert = commands.find((command) => command.kind === "git.pushRevert");
  if (revert) {
    const { base, from, to } = revert;
    const undone = await git.revert(base, from, to);
    return undone && git.showDiff(base, base, { base, mergeParent: null, patch: undone.patch });
  }
  if (!change) return null;
  const { base, head, patch, mergeParent } = change;
  const changes = patch
    ? { base: head, mergeParent, patch: await engine.store.getBlob(row.item, patch) }
    : null;
  return git.showDiff(base, head, changes);
}
