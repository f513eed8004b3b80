import { GITLINK, readable, recordsOf } from "../git/records";
import type { Mirror } from "../mirror/mirror";
import { readConfig } from "../sources/sources";

export interface Declared {
  name: string;
  path: string;
  url: string;
  /** `update = none`: a clone leaves it empty. */
  isSkipped: boolean;
}

/** The commit of each submodule of the tree, by path. */
export function gitlinksIn(mirror: Mirror, tree: string): Promise<Map<string, string>> {
  return mirror.known.gitlinks(tree, () => readGitlinks(mirror, tree));
}

async function readGitlinks(mirror: Mirror, tree: string): Promise<Map<string, string>> {
  // `-d` lists folders and gitlinks, and spares the files.
  const entries = recordsOf(await mirror.run(["ls-tree", "-r", "-d", "-z", tree]));
  return new Map(
    entries.flatMap((entry) => {
      const [, mode, sha = "", path = ""] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
      return mode === GITLINK ? [[readable(path), sha]] : [];
    }),
  );
}

/** What the tree's `.gitmodules` says. A name becomes a folder, so one that could lead elsewhere is left out. */
export async function declaredIn(mirror: Mirror, tree: string): Promise<Declared[]> {
  const config = await readConfig(mirror, tree, ".gitmodules");
  return [...config].flatMap(([key, path]) => {
    const name = /^submodule\.(.+)\.path$/.exec(key)?.[1];
    if (!name || name.split(/[/\\]/).some((part) => /^\.{0,2}$/.test(part))) return [];
    const url = config.get(`submodule.${name}.url`) ?? "";
    return [{ name, path, url, isSkipped: config.get(`submodule.${name}.update`) === "none" }];
  });
}
