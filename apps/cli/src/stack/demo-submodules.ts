import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { GitHubSim } from "@checkweigh/github-sim";

/**
 * A relative address names another repository of the same forge, so the simulator is given a copy of each such
 * submodule that is checked out in `folder`, nested ones too. Returns their names.
 */
export function copySubmodules(sim: GitHubSim, folder: string, repo: string): string[] {
  const config = (...args: string[]): string[] =>
    spawnSync("git", ["config", "-z", "--file", join(folder, ".gitmodules"), ...args], { encoding: "utf8" })
      .stdout.split("\0")
      .slice(0, -1);
  return config("--get-regexp", "^submodule\\..*\\.url$", "^\\.\\./").flatMap((record) => {
    const [key = "", url = ""] = record.split("\n");
    const [path] = config("--get", key.replace(/url$/, "path"));
    const name = posix.join(repo, url).replace(/(\.git)?\/?$/, "");
    if (!path || !/^[\w-]+\/[\w.-]+$/.test(name) || !existsSync(join(folder, path, ".git"))) return [];
    if (sim.hasRepo(name)) return [name];
    sim.createRepo({ name, from: join(folder, path) });
    return [name, ...copySubmodules(sim, join(folder, path), name)];
  });
}
