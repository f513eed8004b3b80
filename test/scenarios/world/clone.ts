import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { REPO, type World } from "./world";

/** Runs a script as a developer would, with no configuration of this machine's. Throws if it fails. */
export async function sh(cwd: string, script: string): Promise<string> {
  const who = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "maintainer"],
    [`GIT_${role}_EMAIL`, "maintainer@example.com"],
  ]);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...Object.fromEntries(who) };
  return (await promisify(execFile)("sh", ["-ec", script], { cwd, env })).stdout.trim();
}

/** Runs a script in a maintainer's new clone, which has git-lfs set up. */
export function inClone(
  { sim, dir }: Pick<World, "sim" | "dir">,
  script: string,
  repo = REPO,
): Promise<string> {
  const filter = "-c filter.lfs.process='git-lfs filter-process' -c filter.lfs.required=true";
  const clone = `git clone -q ${filter} ${sim.cloneUrl(repo)} . && git lfs update >/dev/null`;
  // Now and then git-lfs prints a push's progress, even under -q, and that must not be taken for the script's answer.
  const quietPush = 'git() { if [ "$1" = push ]; then command git "$@" >&2; else command git "$@"; fi; }';
  return sh(mkdtempSync(join(dir, "clone-")), [quietPush, clone, script].join("\n"));
}
