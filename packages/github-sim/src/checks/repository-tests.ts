import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pLimit from "p-limit";
import { parseDocument } from "yaml";
import { z } from "zod";
import { checkOut, submoduleEnvironment, UPDATE_SUBMODULES } from "./checkout";
import type { Ci, CiJob, CiResult } from "./runner";

export interface TestLimits {
  concurrency?: number;
  timeoutMs?: number;
}

const MAX_LOG = 200_000;
const Commands = z
  .union([z.array(z.coerce.string()), z.string().transform((command) => [command])])
  .catch([]);
const Config = z.object({
  setup: Commands,
  tests: Commands,
  env: z.record(z.string(), z.coerce.string()).catch({}),
  services: z.array(z.object({ run: z.coerce.string(), ready: z.coerce.string() })).catch([]),
});
type Config = z.infer<typeof Config>;

/** The default CI: one check, `tests`, which runs the `setup` and `tests` of the commit's `.checkweigh.yml`. */
export function repositoryTests({ concurrency = 2, timeoutMs = 600_000 }: TestLimits = {}): Ci {
  const inTurn = pLimit(concurrency);
  // Jobs share this machine's ports.
  const alone = pLimit(1);
  return (job) => {
    const document = parseDocument(job.readFile(".checkweigh.yml") ?? "");
    const config = document.errors.length === 0 ? Config.safeParse(document.toJS()).data : undefined;
    if (!config?.tests.length) return [];
    const queue = config.services.length > 0 ? alone : inTurn;
    return [
      {
        name: "tests",
        run: (signal) => queue(() => runInCheckout(job, config, signal, AbortSignal.timeout(timeoutMs))),
      },
    ];
  };
}

async function runInCheckout(
  job: CiJob,
  config: Config,
  stop: AbortSignal,
  timeout: AbortSignal,
): Promise<CiResult> {
  stop.throwIfAborted();
  const root = await mkdtemp(join(tmpdir(), "github-sim-ci-"));
  const [cwd, home] = [join(root, "work"), join(root, "home")];
  try {
    await mkdir(home);
    await checkOut(job, cwd);
    const env = {
      ...config.env,
      PATH: process.env.PATH ?? "",
      HOME: home,
      CI: "true",
      GITHUB_SHA: job.sha,
      GITHUB_REF_NAME: job.branch,
      GITHUB_RUN_ATTEMPT: String(job.attempt),
      npm_config_update_notifier: "false",
    };
    let log = "";
    // A submodule that cannot be had is left to `setup`.
    if (job.readFile(".gitmodules") !== null)
      log =
        (await runCommand(UPDATE_SUBMODULES, cwd, { ...env, ...submoduleEnvironment(job) }, [stop, timeout]))
          .output + "\n";
    for (const [index, command] of [...config.setup, ...config.tests].entries()) {
      const services = index < config.setup.length ? [] : config.services;
      const script = [...services.map(startOf), command].join("\n");
      const TMPDIR = await mkdtemp(join(root, "tmp-"));
      const { output, exitCode } = await runCommand(script, cwd, { ...env, TMPDIR }, [stop, timeout]);
      log = `${log}##[group]Run ${command}\n##[endgroup]\n${output}\n`.slice(-MAX_LOG);
      if (timeout.aborted)
        return { conclusion: "timed_out", log: `${log}##[error]The job ran past its time limit.` };
      if (exitCode !== 0)
        return {
          conclusion: "failure",
          log: `${log}##[error]Process completed with exit code ${exitCode ?? 1}.`,
        };
    }
    return { conclusion: "success", log };
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

function startOf({ run, ready }: Config["services"][number]): string {
  return `( (\n${run}\n) & ); tries=0
until (\n${ready}\n) >/dev/null 2>&1; do [ $((tries += 1)) -lt 600 ] || exit 1; sleep 0.1; done`;
}

/** The command leads a process group, so that whatever it starts ends with it. */
async function runCommand(
  command: string,
  cwd: string,
  env: Record<string, string>,
  signals: AbortSignal[],
): Promise<{ output: string; exitCode?: number }> {
  if (signals.some((signal) => signal.aborted)) return { output: "" };
  const child = execa("sh", ["-c", command], {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    stdin: "ignore",
    all: true,
    reject: false,
  });
  const killGroup = () => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has already ended.
    }
  };
  child.once("exit", killGroup);
  for (const signal of signals) signal.addEventListener("abort", killGroup);
  const { all, exitCode } = await child;
  for (const signal of signals) signal.removeEventListener("abort", killGroup);
  return { output: all, exitCode };
}
