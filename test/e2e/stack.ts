import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base } from "@playwright/test";
import { cacheDir } from "../../packages/supervisor/src/programs/install";

type Environment = Record<string, string>;
export type Json = ReturnType<typeof JSON.parse>;

interface ReadyLine {
  dashboardUrl: string;
  loginUrl: string;
  apiToken: string;
  temporalUiUrl: string;
  githubUrl: string;
  githubToken: string;
  repo: string;
  cloneUrl: string;
  pids: Record<"worker" | "web" | "temporal" | "postgres", number>;
}

export interface Stack extends ReadyLine {
  /** The line as it was printed. */
  ready: ReadyLine;
  dataDir: string;
  /** Runs a command as the admin, with --json. `json` is undefined if it printed nothing. */
  cli(...args: string[]): Promise<{ code: number; json: Json; stderr: string }>;
  /** The same, from another folder. */
  cliIn(cwd: string, ...args: string[]): ReturnType<Stack["cli"]>;
  /** Reads /api/v1 as the admin, which is cheap enough to poll. */
  api(path: string): Promise<Json>;
  /** Calls GitHub's REST API as the maintainer. Returns the reply's body, and throws unless it is 2xx. */
  github(method: string, path: string, body?: unknown): Promise<Json>;
  /** The last lines of each process's log, after `stop` too. */
  logs(): string;
  /** Removes the data folder too, unless the caller passed its own as --data. */
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** The id of the `checkweigh` process. */
  pid: number;
  exitCode(): number | null;
}

export const ownBin = fileURLToPath(new URL("../../bin/checkweigh.js", import.meta.url));
const started = new Map<Stack, { stopped: boolean }>();

/** Playwright's `test`, which prints the logs of the stacks in use when a test fails. */
export const test = base.extend<{ logsOnFailure: void }>({
  logsOnFailure: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, info) => {
      for (const [stack, { stopped }] of started) if (stopped) started.delete(stack);
      await use();
      if (info.status !== info.expectedStatus)
        for (const stack of started.keys()) console.error(stack.logs());
    },
    { auto: true },
  ],
});

/** `bin` names the command of another build, such as a release's. */
export function startDemo(args: string[] = [], env: Environment = {}, bin = ownBin): Promise<Stack> {
  return startStack(bin, "demo", args, env);
}

export function startCheckweigh(args: string[], env: Environment): Promise<Stack> {
  return startStack(ownBin, "start", args, env);
}

async function startStack(bin: string, command: string, args: string[], given: Environment): Promise<Stack> {
  const scratch = mkdtempSync(join(tmpdir(), "checkweigh-e2e-"));
  const dataDir = args.includes("--data") ? args[args.indexOf("--data") + 1] : join(scratch, "data");
  // The cache is named, so that a test with a HOME of its own still finds the installed programs.
  const places = { XDG_CONFIG_HOME: join(scratch, "config"), CHECKWEIGH_CACHE: cacheDir() };
  const env = { ...withoutSettings(process.env), ...places, ...given };
  const child = spawn(process.execPath, [bin, command, "--json", "--port", "0", "--data", dataDir, ...args], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  const end = () => void child.kill("SIGTERM");
  process.on("exit", end);

  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  let finalLogs: string | undefined;
  const logs = () => finalLogs ?? `--- checkweigh ${command}\n${stderr}\n${readLogs(join(dataDir, "logs"))}`;
  const state = { stopped: false };

  async function stop(signal: NodeJS.Signals = "SIGTERM") {
    child.kill(signal);
    await closed;
    process.off("exit", end);
    state.stopped = true;
    finalLogs = logs();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!line?.startsWith("{")) {
    await stop();
    throw new Error(
      `checkweigh ${command} did not get ready (exit code ${child.exitCode}). ${line ?? ""}\n${logs()}`,
    );
  }
  const ready: ReadyLine = JSON.parse(line);
  ready.githubToken ??= given.GITHUB_TOKEN;
  const clientEnv = { ...env, CHECKWEIGH_URL: ready.dashboardUrl, CHECKWEIGH_TOKEN: ready.apiToken };
  const stack: Stack = {
    ...ready,
    ready,
    dataDir,
    cli: (...cliArgs) => runCli(bin, cliArgs, clientEnv),
    cliIn: (cwd, ...cliArgs) => runCli(bin, cliArgs, clientEnv, cwd),
    api: (path) => callApi(`${ready.dashboardUrl}/api/v1${path}`, ready.apiToken, "GET"),
    github: (method, path, body) => callApi(ready.githubUrl + path, ready.githubToken, method, body),
    logs,
    stop,
    pid: child.pid ?? 0,
    exitCode: () => child.exitCode,
  };
  started.set(stack, state);
  return stack;
}

/** A developer's own database and tokens must not reach a test. */
export function withoutSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const setting = /^(CHECKWEIGH_|GITHUB_|GITEA_|TEMPORAL_|DATABASE_URL$|ANTHROPIC_|OPENAI_|CLAUDE_|CODEX_)/;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !setting.test(name)));
}

function runCli(bin: string, args: string[], env: NodeJS.ProcessEnv, cwd?: string): ReturnType<Stack["cli"]> {
  const argv = [bin, ...args, ...(args.includes("--json") ? [] : ["--json"])];
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, argv, { env, cwd, maxBuffer: 64 << 20 }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode ?? -1, stdout, stderr }),
    );
    child.stdin?.end();
  }).then(({ code, stdout, stderr }) => ({
    code,
    json: stdout.trim() ? JSON.parse(stdout) : undefined,
    stderr,
  }));
}

async function callApi(url: string, token: string, method: string, body?: unknown): Promise<Json> {
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url} answered ${response.status}: ${text}`);
  return text ? JSON.parse(text) : undefined;
}

export function readLogs(folder: string): string {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".log")) : [];
  const tail = (name: string) => readFileSync(join(folder, name), "utf8").split("\n").slice(-60).join("\n");
  return names.map((name) => `--- ${name}\n${tail(name)}`).join("\n");
}
