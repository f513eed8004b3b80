import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Popped } from "../server/replies";
import { git, tryGit } from "./clone";

export interface TakenEdits {
  status: "staged" | "conflicts" | "saved";
  message: string;
}

/** Stages the agent's unpushed edits on the checked-out branch. Where they cannot go there, leaves them in a file. */
export async function takeEdits(
  { base, mergeParent, patch, lfsObjects = [] }: NonNullable<Popped["edits"]>,
  branch: string,
  issue: number,
): Promise<TakenEdits> {
  const root = await git("rev-parse", "--show-toplevel");
  const file = join(await git("rev-parse", "--absolute-git-dir"), `checkweigh-${issue}.patch`);
  await writeFile(file, Buffer.from(patch, "base64"));
  for (const { oid, content } of lfsObjects) await keepLfsObject(oid, Buffer.from(content, "base64"));
  const saved = (why: string): TakenEdits => ({
    status: "saved",
    message: `The agent's unpushed edits are in ${file}, for git apply --3way. ${why}`,
  });
  if ((await git("rev-parse", "HEAD")) !== (await git("rev-parse", `origin/${branch}`)))
    return saved("They were not applied, since this clone has commits of its own on the branch.");

  // A three-way apply needs the files as they were, even if the branch has since been rewritten.
  await tryGit("fetch", "--quiet", "origin", base, ...(mergeParent ? [mergeParent] : []));
  // The patch holds the merge's files, so this only gives the next commit its second parent.
  if (mergeParent) await tryGit("merge", "--no-commit", "--no-ff", "--strategy=ours", mergeParent);
  // Run in a subfolder, `git apply` skips the files outside it.
  const applied = await tryGit("-C", root, "apply", "--3way", "--allow-empty", "--whitespace=nowarn", file);
  const conflicts = await git("-C", root, "diff", "--name-only", "--diff-filter=U");
  if (!applied.ok && !conflicts) {
    if (mergeParent) await tryGit("merge", "--abort");
    return saved(`Git could not apply them: ${applied.text}`);
  }
  await rm(file);
  return conflicts
    ? {
        status: "conflicts",
        message: `The agent's unpushed edits are applied, with conflicts to resolve in ${conflicts.replaceAll("\n", ", ")}.`,
      }
    : {
        status: "staged",
        message:
          "The agent's unpushed edits are staged, and may be unfinished. Read them with git diff --cached.",
      };
}

/** Puts it where Git LFS looks before it asks the forge, which has never been sent it. */
async function keepLfsObject(oid: string, content: Buffer): Promise<void> {
  const gitDir = await git("rev-parse", "--path-format=absolute", "--git-common-dir");
  const folder = join(gitDir, "lfs/objects", oid.slice(0, 2), oid.slice(2, 4));
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, oid), content);
}
