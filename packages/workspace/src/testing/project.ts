import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { RepoWorkspace, Unpublished, Workspace } from "@checkweigh/engine";
import { onTestFinished } from "vitest";
import { removeAll } from "../disk/files";
import { identity } from "../mirror/trees";
import { createWorkspace, type WorkspaceOptions } from "../workspace";

/** Null deletes. */
type Files = Record<string, string | Uint8Array | null>;

export const COMMIT = { message: "Change things", at: "2026-01-02T03:04:05Z" };

export function git(cwd: string, ...args: string[]): string {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    ...identity("maintainer", "maintainer@example.com", COMMIT.at),
  };
  return execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
}

export function write(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { recursive: true });
    else writeFileSync(path, content);
  }
}

/** A bare origin, a maintainer's clone and a workspace, all removed when the test ends. */
export class Project {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "workspace-")));
  readonly origin = join(this.folder, "origin.git");
  readonly clone = join(this.folder, "clone");
  readonly root = join(this.folder, "root");
  readonly repo: RepoWorkspace;
  readonly base: string;
  remoteCalls = 0;

  constructor(files: Files = { "a.txt": "one\n" }) {
    onTestFinished(() => removeAll(this.folder));
    for (const args of [["--bare", "--initial-branch=main", this.origin], [this.clone]])
      git(this.folder, "init", "--template=", ...args);
    this.base = this.commit("main", null, files);
    this.repo = this.open();
  }

  /** Each is like another process on the same disk. */
  workspace(options: Partial<WorkspaceOptions> = {}): Workspace {
    const author = { name: "Checkweigh", email: "checkweigh@example.com" };
    return createWorkspace({ root: this.root, author, signingKey: null, diskLimitBytes: 1e9, ...options });
  }

  open(options: Partial<WorkspaceOptions> = {}): RepoWorkspace {
    return this.workspace(options).repo("acme/shop", async () => {
      this.remoteCalls++;
      return { url: this.origin, authorization: "" };
    });
  }

  commit(branch: string, parent: string | null, files: Files): string {
    if (parent) git(this.clone, "checkout", "--detach", parent);
    write(this.clone, files);
    git(this.clone, "add", "--all");
    git(this.clone, "commit", "--allow-empty", "-m", `Change ${branch}`);
    git(this.clone, "push", "--force", this.origin, `HEAD:refs/heads/${branch}`);
    return git(this.clone, "rev-parse", "HEAD");
  }

  /** What a run that writes these files leaves. */
  async run(files: Files, base = this.base, mergeParent: string | null = null): Promise<Unpublished> {
    const worktree = await this.repo.checkout("run", { base, mergeParent, carry: null });
    write(worktree.path, files);
    return { base, mergeParent, patch: (await worktree.capture()).patch };
  }
}
