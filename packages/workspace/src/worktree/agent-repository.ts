import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Origin, Start } from "@checkweigh/engine";
import { removeAll } from "../disk/files";
import { scratchPath } from "../disk/layout";
import { configText } from "../git/config-text";
import { LFS_FILTER } from "../lfs/filter";
import { identity, parentsOf } from "../mirror/trees";
import { copyIndex } from "./agent-git";
import type { WorktreeFiles } from "./files";

const CONFIG = `[core]
  repositoryformatversion = 0
  bare = false
[user]
  name = Agent
  email = agent@localhost
[gc]
  auto = 0
`;

/** Stands in for the forge, so that `git fetch` works with no credential. */
const LOCAL_ORIGIN = "origin.git";

/** Gives the worktree a new `.git`, as a clone's would be, that borrows the mirror's objects. `tree` is staged in it. */
export async function giveRepository(files: WorktreeFiles, start: Start, tree: string): Promise<void> {
  const { layout } = files.mirror;
  const { origin, branch } = start;
  const [, merging] = start.committedAt ? [] : parentsOf(start);
  const head = await headOf(files, start, tree);
  const alternates = `${join(layout.mirror, "objects")}\n`;
  const contents = {
    HEAD: branch ? `ref: refs/heads/${branch}\n` : `${head}\n`,
    config:
      CONFIG + configText(Object.entries(LFS_FILTER)) + (origin ? originConfig(files, origin, branch) : ""),
    "packed-refs": packedRefs({
      ...(origin && clonedRefs(origin)),
      ...(branch && { [`refs/heads/${branch}`]: head }),
    }),
    "info/exclude": "",
    "objects/info/alternates": alternates,
    ...(merging && { MERGE_HEAD: `${merging}\n`, MERGE_MSG: `Merge commit '${merging}'\n` }),
    ...(origin && {
      "refs/remotes/origin/HEAD": `ref: refs/remotes/origin/${origin.defaultBranch.name}\n`,
      [`${LOCAL_ORIGIN}/HEAD`]: `ref: refs/heads/${origin.defaultBranch.name}\n`,
      [`${LOCAL_ORIGIN}/packed-refs`]: packedRefs(origin.refs),
      [`${LOCAL_ORIGIN}/objects/info/alternates`]: alternates,
    }),
  };

  const draft = scratchPath(layout);
  for (const folder of ["hooks", "refs/heads", ...(origin ? [`${LOCAL_ORIGIN}/refs`] : [])]) {
    await mkdir(join(draft, folder), { recursive: true });
  }
  for (const [name, text] of Object.entries(contents)) {
    await mkdir(dirname(join(draft, name)), { recursive: true });
    await writeFile(join(draft, name), text);
  }
  await copyIndex(files.index, join(draft, "index"));
  await removeAll(join(files.path, ".git"));
  await rename(draft, join(files.path, ".git"));
}

async function headOf({ mirror }: WorktreeFiles, start: Start, tree: string): Promise<string> {
  const parents = parentsOf(start);
  if (!start.committedAt || (parents.length === 1 && tree === (await mirror.treeOf(start.base))))
    return start.base;
  const args = ["commit-tree", "-m", "Changes to test", ...parents.flatMap((sha) => ["-p", sha]), tree];
  return mirror.line(args, { env: identity("Agent", "agent@localhost", start.committedAt) });
}

function clonedRefs({ refs, defaultBranch }: Origin): Record<string, string> {
  const fetched = Object.entries(refs).map(([name, sha]): [string, string] => [
    name.replace(/^refs\/heads\//, "refs/remotes/origin/"),
    sha,
  ]);
  return { ...Object.fromEntries(fetched), [`refs/heads/${defaultBranch.name}`]: defaultBranch.sha };
}

function packedRefs(refs: Record<string, string>): string {
  return Object.entries(refs)
    .map(([name, sha]) => `${sha} ${name}\n`)
    .join("");
}

function originConfig(files: WorktreeFiles, origin: Origin, branch: string | undefined): string {
  const quoted = (text: string): string => JSON.stringify(text);
  const tracking = [...new Set([origin.defaultBranch.name, branch])]
    .filter((name) => name !== undefined)
    .map(
      (name) => `[branch ${quoted(name)}]\n  remote = origin\n  merge = ${quoted(`refs/heads/${name}`)}\n`,
    );
  return `[remote "origin"]
  url = ${quoted(origin.url)}
  pushurl = only-Checkweigh-pushes
  fetch = +refs/heads/*:refs/remotes/origin/*
[url ${quoted(join(files.path, ".git", LOCAL_ORIGIN))}]
  insteadOf = ${quoted(origin.url)}
${tracking.join("")}`;
}
