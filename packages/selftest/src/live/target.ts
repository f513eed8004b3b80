import { Refused, type RepoWorkspace, type Workspace } from "@checkweigh/engine";
import { eventually, present, Unexpected } from "../expect";
import { titled } from "../marks";
import type { Scratch } from "../scratch";
import { writeFiles, type Files } from "../write-files";

/** A repository on a live forge, and all that one token gives to reach it. */
export interface Target extends Pick<Scratch, "forge" | "name" | "lagMs" | "signal"> {
  workspace: Workspace;
}

export function gitAt({ workspace, forge, name }: Target): RepoWorkspace {
  return workspace.repo(name, () => forge.repo(name).remote());
}

/** Commits by git, and returns the sha. A new branch starts from the default one. */
export function pushFiles(target: Target, branch: string, files: Files, message: string): Promise<string> {
  const [repo, git] = [target.forge.repo(target.name), gitAt(target)];
  // A head that was read too early makes the forge refuse the push, which is then safe to make again.
  return eventually(target, async () => {
    const replaces = await repo.readBranchHead(branch);
    const base = replaces ?? (await repo.readRepository()).defaultSha;
    const { patch } = await writeFiles(git, base, files);
    const commit = { message: titled(message), at: new Date().toISOString(), replaces };
    return git
      .push(branch, { base, mergeParent: null, patch }, { ...commit, author: await repo.readAccount() })
      .catch((error: unknown) => {
        throw error instanceof Refused ? new Unexpected(error.message) : error;
      });
  });
}

/** The token's account plays the writer too, and there is nobody else. */
export async function scratchAt(target: Target): Promise<Scratch> {
  const repo = target.forge.repo(target.name);
  const { name: self } = await repo.readAccount();
  return {
    ...target,
    logins: { self, writer: self },
    fileIssue: (title, body) => repo.createIssue({ title, body, labels: [], parent: null }),
    push: (branch, files) => pushFiles(target, branch, files, "Write a file"),
    async readFile(branch, path) {
      const head = present(await repo.readBranchHead(branch), `branch ${branch}`);
      const [file] = (await gitAt(target).readFiles(head, [path])).files;
      return file ? Buffer.from(file.content).toString() : null;
    },
  };
}
