import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { WorktreeFiles } from "./files";

const Paths = z.array(z.string());

/** What set-up left, by which `Change` tells it from the agent's work. */
const SetUpMemory = z.object({
  changes: z.array(z.object({ path: z.string(), mode: z.string(), sha: z.string() })),
  hiding: z.string(),
  hidden: Paths,
  ignored: z.object({ places: Paths, began: z.number(), ended: z.number() }).nullable(),
  staysOut: Paths.nullable(),
});
export type SetUpMemory = z.infer<typeof SetUpMemory>;

/** All that another process needs to capture a run's change. It lies in our git folder, which no agent can write. */
const Memento = z.object({
  run: z.string(),
  base: z.string(),
  mergeParent: z.string().nullable(),
  defaultBranch: z.object({ name: z.string(), sha: z.string() }).nullable(),
  checkedOut: z.string(),
  unmarkedConflicts: Paths,
  setUp: SetUpMemory,
});
export type Memento = z.infer<typeof Memento>;

const pathOf = ({ gitFolder }: WorktreeFiles): string => join(gitFolder, "memento.json");

export async function saveMemento(files: WorktreeFiles, memento: Memento): Promise<void> {
  const draft = `${pathOf(files)}.draft`;
  await writeFile(draft, JSON.stringify(memento));
  await rename(draft, pathOf(files));
}

/** Removes it, so that a worktree which brings the process down is not read at every start. Null unless it is that run's. */
export async function takeMemento(files: WorktreeFiles, run: string): Promise<Memento | null> {
  const memento = await readFile(pathOf(files), "utf8")
    .then((text) => Memento.parse(JSON.parse(text)))
    .catch(() => null);
  if (memento?.run !== run) return null;
  await rm(pathOf(files));
  return memento;
}
