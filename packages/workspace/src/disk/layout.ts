import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { Refused, RepoName } from "@checkweigh/engine";

/** One repository's folders. Agents write only `cache` and their own folder in `trees`. */
export interface Layout {
  mirror: string;
  cache: string;
  trees: string;
  /** Our index for each worktree. */
  indexes: string;
  /** Checkouts that nothing uses, for later worktrees to start from. */
  spares: string;
  scratch: string;
}

export function layoutOf(root: string, repo: string): Layout {
  if (!RepoName.safeParse(repo).success)
    throw new Refused(`"${repo}" is not a repository: write owner/name.`);
  const home = join(root, repo.toLowerCase());
  return {
    mirror: join(home, "mirror.git"),
    cache: join(home, "cache"),
    trees: join(home, "trees"),
    indexes: join(home, "indexes"),
    spares: join(home, "spares"),
    scratch: join(home, "scratch"),
  };
}

/** Any name gives one folder of its own, also where the file system ignores case. */
export function folderName(name: string): string {
  if (/^[a-z0-9][a-z0-9-]{0,60}$/.test(name)) return name;
  const digest = createHash("sha256").update(name).digest("hex").slice(0, 12);
  return `${name.replace(/\W+/g, "-").slice(0, 40)}_${digest}`;
}

export function scratchPath({ scratch }: Layout): string {
  return join(scratch, randomUUID());
}
