import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DAY, type Policy, type ProofReport, type TranscriptEntry } from "@checkweigh/domain";
import { prove } from "@checkweigh/engine";
import { createRunners } from "@checkweigh/runners";
import { createSyntax } from "@checkweigh/syntax";
import { createWorkspace } from "@checkweigh/workspace";
import type { Files } from "./fakes";

const author = { name: "Bench", email: "bench@localhost" };

function commit(repository: string, work: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(work, path)), { recursive: true });
    writeFileSync(join(work, path), content, "latin1");
  }
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_DIR: repository };
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: work, env, encoding: "utf8" }).trim();
  git("init", "--quiet", "--template=");
  git("read-tree", "--empty");
  git("--work-tree=.", "add", "--all", "--force");
  git(
    "-c",
    `user.name=${author.name}`,
    "-c",
    `user.email=${author.email}`,
    "--work-tree=.",
    "commit",
    "-m",
    "Release",
  );
  return git("rev-parse", "HEAD");
}

/**
 * Commits the two sets of files, and proves the second against the first in the sandbox. The budget ends at the first
 * trial whose notice matches `stopAt`, unless a failure to load has made the verdict depend on the later ones.
 */
export async function proveFiles(
  before: Files,
  after: Files,
  policy: Policy,
  stopAt?: RegExp,
): Promise<ProofReport> {
  let [skippedMs, mayStop] = [0, true];
  function onEntry({ kind, text }: TranscriptEntry): void {
    if (kind !== "notice") return;
    if (text.includes("cannotLoad")) mayStop = false;
    if (mayStop && stopAt?.test(text)) skippedMs = DAY;
  }
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "bench-proof-")));
  try {
    const url = join(folder, "origin.git");
    const base = commit(url, join(folder, "base"), before);
    const head = commit(url, join(folder, "head"), after);
    const workspace = createWorkspace({
      root: join(folder, "work"),
      author,
      signingKey: null,
      diskLimitBytes: Infinity,
    });
    const host = {
      stateDir: join(folder, "runners"),
      sandbox: true,
      hiddenPaths: [folder],
      env: process.env,
    };
    return await prove(
      {
        git: workspace.repo("bench/package", async () => ({ url, authorization: "" })),
        runners: createRunners({ definitions: {}, ...host }),
        syntax: createSyntax(),
        clock: { now: () => new Date(Date.now() + skippedMs).toISOString() },
      },
      { base, head, policy, folder: "proof", signal: new AbortController().signal, onEntry },
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
