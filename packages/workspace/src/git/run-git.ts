import { devNull } from "node:os";
import { Refused, Unavailable } from "@checkweigh/engine";
import { execa } from "execa";

const TIMEOUT_MS = 10 * 60_000;
const MAX_OUTPUT_BYTES = 200_000_000;

const INHERITED = /^(PATH|TMPDIR|(https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|GIT_SSL_CA(INFO|PATH))$/i;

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
}

export interface GitResult {
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
  isCut: boolean;
}

/** Runs git under no configuration but ours. Throws only if git could not run to its end. */
export async function tryGit(args: string[], options: GitOptions): Promise<GitResult> {
  const result = await execa("git", args, {
    cwd: options.cwd,
    ...(options.input === undefined ? { stdin: "ignore" } : { input: options.input }),
    env: environment(options),
    extendEnv: false,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: { stdout: options.maxBytes ?? MAX_OUTPUT_BYTES, stderr: MAX_OUTPUT_BYTES },
    timeout: TIMEOUT_MS,
    reject: false,
  });
  if (result.exitCode === undefined && !result.isMaxBuffer) {
    if (result.timedOut) throw new Unavailable(`git ${args[0]} did not finish within 10 minutes.`);
    const cause = result.signal ? `it got ${result.signal}` : `${result.code}. Is git installed and on PATH?`;
    throw new Unavailable(`git ${args[0]} could not run: ${cause}`);
  }
  const { buffer, byteOffset, byteLength } = result.stdout;
  return {
    exitCode: result.exitCode ?? null,
    stdout: Buffer.from(buffer, byteOffset, byteLength),
    stderr: Buffer.from(result.stderr).toString().trim().slice(-2000),
    isCut: result.isMaxBuffer,
  };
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
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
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
