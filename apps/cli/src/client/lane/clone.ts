import { execFile } from "node:child_process";
import { issueOfBranch } from "@checkweigh/domain";
import { UsageError } from "../../usage-error";

/** Runs git in the person's own clone, under their own config and credentials. */
export function tryGit(...args: string[]): Promise<{ ok: boolean; text: string }> {
  return new Promise((resolve) => {
    execFile("git", args, (error, stdout, stderr) =>
      resolve({ ok: !error, text: (error ? stderr || error.message : stdout).trim() }),
    );
  });
}

export async function git(...args: string[]): Promise<string> {
  const { ok, text } = await tryGit(...args);
  // Git's errors can quote a remote's URL, token and all.
  if (!ok) throw new UsageError(`git ${args[0]} failed: ${text.replace(/\/\/[^/@\s]+@/g, "//")}`);
  return text;
}

/** `owner/name`, from the clone's origin. */
export async function originRepo(): Promise<string | undefined> {
  const { ok, text } = await tryGit("remote", "get-url", "origin");
  return ok ? /[/:]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(text)?.[1] : undefined;
}

/** The issue that the current branch is for; null on any other branch. */
export async function currentWork(): Promise<{ branch: string; issue: number } | null> {
  const { text: branch } = await tryGit("branch", "--show-current");
  const issue = issueOfBranch(branch);
  return issue ? { branch, issue } : null;
}

export async function hasUncommittedChanges(): Promise<boolean> {
  return (await git("status", "--porcelain", "--untracked-files=no")) !== "";
}

/** From the clone's root. A folder with nothing tracked in it is named once, and ignored files not at all. */
export async function untrackedFiles(): Promise<string[]> {
  const options = ["--others", "--exclude-standard", "--directory", "--no-empty-directory", "--full-name"];
  return (await git("ls-files", "-z", ...options, ":/")).split("\0").filter(Boolean);
}

export async function fetchBranch(branch: string): Promise<boolean> {
  return (await tryGit("fetch", "--quiet", "origin", `+refs/heads/${branch}:refs/remotes/origin/${branch}`))
    .ok;
}
