import { pathToFileURL } from "node:url";
import { git } from "../git/process";
import type { CiJob } from "./runner";

/** A missing object leaves its pointer, so that a repository served without its objects still has CI. */
const LFS = {
  "filter.lfs.process": "git-lfs filter-process",
  "filter.lfs.required": "true",
  "lfs.skipDownloadErrors": "true",
};

/** Checks the commit out in `cwd`, with the contents of its Git LFS files. */
export async function checkOut({ gitDir, sha }: CiJob, cwd: string): Promise<void> {
  const config = Object.entries({ ...LFS, "lfs.url": pathToFileURL(gitDir).href });
  const settings = config.map(([key, value]) => `--config=${key}=${value}`);
  await git(["clone", "--quiet", "--shared", "--no-checkout", "--template=", ...settings, gitDir, cwd]);
  await git(["-C", cwd, "checkout", "--quiet", "--detach", sha]);
}

/**
 * Variables under which `git submodule update` finds the simulator's own repositories on disk, and so needs no token.
 * `origin` gets the repository's address, against which relative ones resolve.
 */
export function submoduleEnvironment({ url, gitDirs }: CiJob): Record<string, string> {
  const config = [
    ...Object.entries({ ...LFS, "protocol.file.allow": "always" }),
    ...Object.entries(gitDirs).flatMap(([address, gitDir]) =>
      [address, address.replace(/\.git$/, "")].map((spelling) => [
        `url.${pathToFileURL(gitDir).href}.insteadOf`,
        spelling,
      ]),
    ),
  ];
  return Object.fromEntries([
    ["ORIGIN", url],
    ["GIT_TERMINAL_PROMPT", "0"],
    ["GIT_CONFIG_COUNT", String(config.length)],
    ...config.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ]);
}

/** `origin` is put back afterwards, so that the repository's own commands can fetch from it. */
export const UPDATE_SUBMODULES = `was=$(git config remote.origin.url)
git config remote.origin.url "$ORIGIN"
git submodule update --init --recursive
git config remote.origin.url "$was"`;
