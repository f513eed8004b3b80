import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

type Files = Record<string, string>;

let scratch: string | undefined;

/** An empty folder that goes when this process ends. */
export function temporaryFolder(): string {
  if (!scratch) {
    const made = (scratch = mkdtempSync(join(tmpdir(), "checkweigh-e2e-")));
    process.on("exit", () => rmSync(made, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(join(scratch, "folder"));
}

export async function git(cwd: string, ...args: string[]): Promise<string> {
  const identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  return (await promisify(execFile)("git", [...identity, ...args], { cwd, env })).stdout.trim();
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A git repository of the installed npm package `ms`, on `master`, with these files added. */
export async function makeRepository(files: Files = {}): Promise<string> {
  const folder = join(temporaryFolder(), "ms");
  cpSync(dirname(createRequire(import.meta.url).resolve("ms/package.json")), folder, { recursive: true });
  writeFiles(folder, files);
  await git(folder, "init", "--initial-branch=master");
  await git(folder, "add", ".");
  await git(folder, "commit", "--message=Import ms");
  return folder;
}

export async function clone(url: string, ...options: string[]): Promise<string> {
  const folder = temporaryFolder();
  await git(folder, "clone", ...options, url, ".");
  return folder;
}

/** Commits and pushes as a person would. Returns the commit. */
export async function push(url: string, branch: string, files: Files): Promise<string> {
  const folder = await clone(url, "--branch", branch);
  writeFiles(folder, files);
  await git(folder, "add", ".");
  await git(folder, "commit", "--message=Edit by hand");
  await git(folder, "push");
  return git(folder, "rev-parse", "HEAD");
}
