import { MissingProgram } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";

/** What `git lfs install` sets. A file whose object cannot be had stays a pointer. */
export const LFS_FILTER = {
  "filter.lfs.clean": "git-lfs clean -- %f",
  "filter.lfs.smudge": "git-lfs smudge -- %f",
  "filter.lfs.process": "git-lfs filter-process",
  "filter.lfs.required": "true",
  "lfs.skipDownloadErrors": "true",
};

/** For our git. These outrank the worktree's `.lfsconfig`, which an agent can write, so git-lfs reaches no server. */
export function offlineLfsFilter({ layout }: Mirror): Record<string, string> {
  return {
    ...LFS_FILTER,
    "lfs.storage": `${layout.mirror}/lfs`,
    "lfs.url": "file:///dev/null",
    "lfs.fetchInclude": "",
    "lfs.fetchExclude": "",
  };
}

export async function requireGitLfs(mirror: Mirror): Promise<void> {
  if ((await mirror.try(["lfs", "version"])).exitCode === 0) return;
  throw new MissingProgram(
    "The repository uses Git LFS, and git-lfs is not installed. Install git-lfs on every worker, then retry.",
  );
}

/** Git fails with the shell's complaint when a file is the first to need the filter, and the program is not there. */
export function explainLfsFailure(mirror: Mirror): (error: Error) => Promise<never> {
  return async (error) => {
    if (error.message.includes("git-lfs")) await requireGitLfs(mirror);
    throw error;
  };
}
