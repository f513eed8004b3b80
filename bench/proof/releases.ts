import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "./fakes";

const NPM = ["--silent", "--prefer-offline", "--ignore-scripts"];

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: "utf8" }).trim();

/** Returns a `node_modules` with these packages. */
export function install(folder: string, packages: string[]): string {
  mkdirSync(folder, { recursive: true });
  run(folder, "npm", "install", "--prefix=.", ...NPM, ...packages);
  return join(folder, "node_modules");
}

/** The files of a release, one character to a byte. It is fetched once, into `folder`. */
export function release(folder: string, name: string, version: string): Files {
  const unpacked = join(folder, `${name}-${version}`);
  if (!existsSync(unpacked)) {
    const draft = `${unpacked}.draft`;
    mkdirSync(draft, { recursive: true });
    const archive = run(folder, "npm", "pack", ...NPM, `${name}@${version}`);
    run(folder, "tar", "-xzf", archive, "-C", draft, "--strip-components=1");
    renameSync(draft, unpacked);
  }
  const paths = readdirSync(unpacked, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(unpacked, path)).isFile())
      .map((path) => [path, readFileSync(join(unpacked, path), "latin1")]),
  );
}
