import { cp, mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { removeAll } from "../disk/files";
import { scratchPath } from "../disk/layout";
import { PLAIN_ATTRIBUTES, type Mirror } from "../mirror/mirror";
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

/** Gives the agent a fresh `.git` at `base` that borrows the mirror's objects and has no remote. We never read it. */
export async function giveRepository(
  mirror: Mirror,
  files: WorktreeFiles,
  base: string,
  checkedOut: string,
): Promise<void> {
  const draft = scratchPath(mirror.layout);
  const contents = {
    HEAD: "ref: refs/heads/work\n",
    config: CONFIG,
    "refs/heads/work": `${base}\n`,
    "info/attributes": PLAIN_ATTRIBUTES,
    "objects/info/alternates": `${join(mirror.layout.mirror, "objects")}\n`,
  };
  for (const [name, text] of Object.entries(contents)) {
    await mkdir(dirname(join(draft, name)), { recursive: true });
    await writeFile(join(draft, name), text);
  }
  // Starting from our index spares the agent's first `git status` from reading every file.
  const index = join(draft, "index");
  await cp(files.index, index, { preserveTimestamps: true });
  if (checkedOut !== (await mirror.treeOf(base))) {
    await mirror.run(["read-tree", "--reset", base], {
      env: { GIT_INDEX_FILE: index, GIT_WORK_TREE: files.path },
    });
  }

  await removeAll(join(files.path, ".git"));
  await rename(draft, join(files.path, ".git"));
}
