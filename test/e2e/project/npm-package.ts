import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { git, temporaryFolder } from "./checkout";

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd })).stdout.trim();
}

/** A new folder, named for the package, with the files of that release. */
export async function unpack(name: string, version: string): Promise<string> {
  const parent = temporaryFolder();
  const archive = await run(parent, "npm", "pack", "--silent", "--prefer-offline", `${name}@${version}`);
  mkdirSync(join(parent, name));
  await run(parent, "tar", "-xzf", archive, "-C", name, "--strip-components=1");
  return join(parent, name);
}

/** The patch from one release to another. */
export async function patchBetween(name: string, from: string, to: string): Promise<string> {
  const [before, after] = await Promise.all([unpack(name, from), unpack(name, to)]);
  await git(before, "init");
  await git(before, "add", "--all");
  await git(before, "commit", "--message", from);
  const inAfter = (...args: string[]) => git(after, `--git-dir=${before}/.git`, "--work-tree=.", ...args);
  // Every file of an npm package has one date, so git would take those of the same size for unchanged.
  await inAfter("read-tree", "--empty");
  await inAfter("add", "--all");
  return `${await inAfter("diff", "--cached", "HEAD")}\n`;
}

/** An archive of a `node_modules` with these packages, so that set-up needs no registry. */
export async function archiveOf(packages: string[]): Promise<string> {
  const folder = temporaryFolder();
  const flags = ["--prefix=.", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"];
  await run(folder, "npm", "install", ...flags, ...packages);
  await run(folder, "tar", "-czf", "tools.tgz", "node_modules");
  return join(folder, "tools.tgz");
}
