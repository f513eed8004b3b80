import { mkdtemp, realpath } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { describeProofFinding, summariseProof, type Policy, type ProofReport } from "@checkweigh/domain";
import { prove } from "@checkweigh/engine";
import { createRunners, detectSandbox } from "@checkweigh/runners";
import { createSyntax } from "@checkweigh/syntax";
import { createWorkspace, removeAll } from "@checkweigh/workspace";
import { hasUncommittedChanges } from "../client/lane/clone";
import { printError, printJson, printLines } from "../client/terminal/text";
import { defaultDataDir } from "../stack/data-folder";
import { whenNpmEnds } from "../stack/lifetime";
import { UsageError } from "../usage-error";
import { copyClone } from "./copy";
import { readPolicy } from "./policy";
import { findSubject } from "./subject";

export interface ProofOptions {
  base: string;
  json?: boolean;
  sandbox: boolean;
}

/** Returns the exit code. */
export async function printProof(options: ProofOptions): Promise<number> {
  const stopping = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(name, () => stopping.abort(128 + constants.signals[name]));
  whenNpmEnds(() => stopping.abort(1));

  const folder = await realpath(await mkdtemp(join(tmpdir(), "checkweigh-proof-")));
  try {
    const report = await proveIn(folder, options, stopping.signal);
    const { verdict, findings, untestedLines, unreachedLines, provingTests } = report;
    if (options.json) printJson({ verdict, findings, untestedLines, unreachedLines, provingTests });
    else printLines([...summariseProof(report), ...findings.flatMap(linesOf)]);
    return verdict === "proven" ? 0 : 1;
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    printError("The proof was stopped.");
    return stopping.signal.reason as number;
  } finally {
    await removeAll(folder);
  }
}

/** A command's output is indented, so that it cannot pass for a finding. */
function linesOf(finding: ProofReport["findings"][number]): string[] {
  return describeProofFinding(finding).replaceAll("\n", "\n  | ").split("\n");
}

async function proveIn(folder: string, options: ProofOptions, signal: AbortSignal): Promise<ProofReport> {
  const subject = await findSubject(options.base);
  const copy = await copyClone(subject, join(folder, "origin.git"));
  const policy = await readPolicy(copy, subject.rev, options.base);
  await checkSandbox(policy, options);
  if (subject.isWorktree && (await hasUncommittedChanges()))
    printError("Only what is committed is proven. Your other changes are left out.");

  const workspace = createWorkspace({
    root: join(folder, "workspace"),
    author: { name: "Checkweigh", email: "checkweigh@localhost" },
    signingKey: null,
    diskLimitBytes: Infinity,
  });
  const git = workspace.repo("local/clone", async () => ({ url: copy.url, authorization: "" }));
  const runners = createRunners({
    definitions: {},
    stateDir: join(folder, "runners"),
    sandbox: options.sandbox,
    // A clone holds ignored files such as .env, and in CI its settings hold a token.
    hiddenPaths: [folder, defaultDataDir(), ...subject.folders],
    env: process.env,
  });
  return prove(
    { git, runners, syntax: createSyntax(), clock: { now: () => new Date().toISOString() } },
    {
      base: copy.base,
      head: copy.head,
      policy,
      folder: "proof",
      origin: await git.origin({ name: copy.branch, sha: copy.base }),
      signal,
      onEntry({ kind, text }) {
        if (kind === "notice" && !options.json) printError(text);
      },
    },
  );
}

async function checkSandbox({ network, tests, proof }: Policy, { sandbox }: ProofOptions): Promise<void> {
  if (!proof || tests.length === 0) return;
  if (!sandbox) {
    if (network)
      throw new UsageError("The policy seals the network, which needs the sandbox. Drop --no-sandbox.");
    return;
  }
  const support = await detectSandbox();
  if (!support.available)
    throw new UsageError(
      `There is no sandbox: ${support.reason} To run the tests unconfined, pass --no-sandbox.`,
    );
}
