import { devNull } from "node:os";
import { Refused, Unavailable } from "@checkweigh/engine";
import { runProgram, type RunProgram } from "../process/run-program";

const TIMEOUT_MS = 10 * 60_000;
const MAX_OUTPUT_BYTES = 200_000_000;

const PROXIES = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"];
const INHERITED = [
  ...["PATH", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH"],
  ...PROXIES.flatMap((name) => [name, name.toUpperCase()]),
];

const CONFIG = {
  "core.hooksPath": devNull,
  "core.fsmonitor": "false",
  "core.attributesFile": devNull,
  "core.excludesFile": devNull,
  "core.quotePath": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
};

export interface GitOptions {
  cwd?: string;
  input?: Uint8Array | string;
  env?: Record<string, string>;
  /** Passed in the environment, so it may hold a credential. */
  config?: Record<string, string>;
  /** Git is stopped past this much output. */
  maxBytes?: number;
  runProgram?: RunProgram;
}

export interface GitResult {
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
  isCut: boolean;
}

/** Runs git under no configuration but ours. Throws only if git could not run to its end. */
export async function tryGit(args: string[], options: GitOptions): Promise<GitResult> {
  const { ending, stdout, stderr } = await (options.runProgram ?? runProgram)({
    program: "git",
    args,
    cwd: options.cwd,
    env: environment(options),
    input: options.input,
    maxBytes: options.maxBytes ?? MAX_OUTPUT_BYTES,
    timeoutMs: TIMEOUT_MS,
  });
  switch (ending.kind) {
    case "timedOut":
      throw new Unavailable(`git ${args[0]} did not finish within 10 minutes.`);
    case "killed":
      throw new Unavailable(`git ${args[0]} could not run: it got ${ending.signal}.`);
    case "failed": {
      const hint = ending.reason === "ENOENT" ? " Is git installed and on PATH?" : "";
      throw new Unavailable(`git ${args[0]} could not run: ${ending.reason}.${hint}`);
    }
    case "cut":
    case "exited":
      return {
        exitCode: ending.kind === "exited" ? ending.code : null,
        stdout,
        stderr: stderr.toString().trim().slice(-2000),
        isCut: ending.kind === "cut",
      };
  }
}

export async function git(args: string[], options: GitOptions): Promise<Buffer> {
  const { exitCode, stdout, stderr, isCut } = await tryGit(args, options);
  if (isCut) throw new Refused(`The change is too large to read: git ${args[0]} printed over 200 MB.`);
  if (exitCode !== 0) throw new Unavailable(`git ${args[0]} failed: ${stderr}`);
  return stdout;
}

function environment({ env, config }: GitOptions): Record<string, string | undefined> {
  const settings = Object.entries({ ...CONFIG, ...config });
  return {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    HOME: devNull,
    LC_ALL: "C",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: devNull,
    GIT_ATTR_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_ALLOW_PROTOCOL: "https:http:file",
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
    ...env,
  };
}
