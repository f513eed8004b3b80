import { itemId, type ItemKey, type RunReport } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { Capture, Worktree } from "../ports/workspace";
import type { RunCommand } from "./end";
import { untilStored } from "./persist";

/** The conflicts that have no marker: this checkout's, and any that earlier runs left. */
export function unmarkedConflictsOf(
  { carry }: RunCommand,
  worktree: Pick<Worktree, "unmarkedConflicts">,
): string[] {
  return [...new Set([...(carry?.untouchedConflicts ?? []), ...worktree.unmarkedConflicts])];
}

/** Stores the patch, which must have been searched for secrets, and describes it for the run's report. */
export async function storeChange(
  run: { engine: Engine; key: ItemKey; command: RunCommand },
  worktree: Pick<Worktree, "unmarkedConflicts" | "undoneBy">,
  { patch, tree, diff, changedSinceCheckout }: Capture,
  mergeParent: string | null,
): Promise<NonNullable<RunReport["change"]>> {
  const { engine, key, command } = run;
  const undone = await worktree.undoneBy(tree);
  return {
    patch: await untilStored(run, () => engine.store.putBlob(itemId(key), patch)),
    tree,
    isEmpty: patch.length === 0,
    ...(mergeParent !== command.mergeParent && { mergeParent }),
    ...(undone.length > 0 && { undone }),
    conflictMarkers: diff.conflictMarkers,
    untouchedConflicts: unmarkedConflictsOf(command, worktree).filter(
      (path) => !changedSinceCheckout.includes(path),
    ),
  };
}
