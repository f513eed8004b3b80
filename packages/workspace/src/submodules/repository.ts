import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { configText } from "../git/config-text";
import { LFS_FILTER, offlineLfsFilter } from "../lfs/filter";
import type { Mirror } from "../mirror/mirror";

/** A working folder and its git folder, which nobody else has written to since they were made. */
export interface OwnCheckout {
  path: string;
  gitDir: string;
}

export interface Upstream {
  mirror: Mirror;
  url: string;
  /** Other spellings of `url`, which `git submodule sync` may put in its place. */
  aliases: string[];
}

/** Leaves what `git submodule update --init` would. The mirror stands in for the upstream, so a fetch needs no credential. */
export async function giveSubmodule(
  parent: OwnCheckout,
  { name, path, commit }: { name: string; path: string; commit: string },
  { mirror, url, aliases }: Upstream,
): Promise<OwnCheckout> {
  const place = { path: join(parent.path, path), gitDir: join(parent.gitDir, "modules", name) };
  const format = "--format=%(objectname) %(refname) %(HEAD)";
  const listed = (await mirror.run(["for-each-ref", format, "refs/heads", "refs/tags"])).toString();
  const [, tip, branch] = /^(\w+) refs\/heads\/(\S+) \*$/m.exec(listed) ?? [];
  const contents = {
    HEAD: `${commit}\n`,
    config: configText([
      ["core.repositoryformatversion", "0"],
      ["core.worktree", relative(place.gitDir, place.path)],
      ["user.name", "Agent"],
      ["user.email", "agent@localhost"],
      ["gc.auto", "0"],
      ["remote.origin.url", url],
      ["remote.origin.pushurl", "only-Checkweigh-pushes"],
      ["remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"],
      ["protocol.file.allow", "always"],
      ...[url, ...aliases].map((one): [string, string] => [`url.${mirror.layout.mirror}.insteadOf`, one]),
      ...(branch
        ? Object.entries({
            [`branch.${branch}.remote`]: "origin",
            [`branch.${branch}.merge`]: `refs/heads/${branch}`,
          })
        : []),
      ...Object.entries(LFS_FILTER),
    ]),
    "packed-refs": listed.replace(/ refs\/heads\//g, " refs/remotes/origin/").replace(/ [ *]$/gm, ""),
    "objects/info/alternates": `${join(mirror.layout.mirror, "objects")}\n`,
    ...(branch && {
      [`refs/heads/${branch}`]: `${tip}\n`,
      "refs/remotes/origin/HEAD": `ref: refs/remotes/origin/${branch}\n`,
    }),
  };
  await mkdir(join(place.gitDir, "refs"), { recursive: true });
  for (const [file, text] of Object.entries(contents)) {
    await mkdir(dirname(join(place.gitDir, file)), { recursive: true });
    await writeFile(join(place.gitDir, file), text);
  }
  await mirror.run(["read-tree", "--reset", "-u", "--no-recurse-submodules", commit], {
    cwd: place.path,
    env: { GIT_DIR: place.gitDir, GIT_WORK_TREE: place.path },
    config: offlineLfsFilter(mirror),
  });
  await writeFile(join(place.path, ".git"), `gitdir: ${relative(place.path, place.gitDir)}\n`);
  await appendFile(
    join(parent.gitDir, "config"),
    configText(Object.entries({ [`submodule.${name}.url`]: url, [`submodule.${name}.active`]: "true" })),
  );
  return place;
}
