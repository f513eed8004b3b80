import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, type Launched, type Program } from "./launch";
import { openLog } from "./log-file";

export interface Supervision {
  /** The data folder. */
  dir: string;
  /** Told, in a sentence, of installs and restarts. */
  report?: (line: string) => void;
  /** Gives up a start that is under way. */
  signal?: AbortSignal;
}

export interface Child {
  /** The id of the process that runs now. */
  pid(): number;
  stop(): Promise<void>;
}

const firstDelayMs = 250;
const longestDelayMs = 30_000;
/** A child that served this long is restarted without the delay that earlier deaths built up. */
const steadyMs = 10_000;

/** Starts a program and restarts it whenever it dies. Throws, with its last lines, if it cannot start. */
export async function supervise(program: Program, { dir, report, signal }: Supervision): Promise<Child> {
  signal?.throwIfAborted();
  const logPath = join(dir, "logs", `${program.name}.log`);
  const log = openLog(logPath);
  const stopping = new AbortController();
  let current = launch(program, dir, log);

  async function failure(attempt: Launched): Promise<string> {
    const headline = `${program.name} could not start (${await attempt.ended}).`;
    const lines = attempt.lastLines();
    return lines ? `${headline} The end of ${logPath}:\n${lines.replace(/^/gm, "  ")}` : headline;
  }

  async function keepRunning(): Promise<void> {
    let delayMs = firstDelayMs;
    for (let served = true; ;) {
      const since = performance.now();
      const how = await current.ended;
      if (stopping.signal.aborted) return;
      if (performance.now() - since > steadyMs) delayMs = firstDelayMs;
      report?.(served ? `${program.name} stopped (${how}). Restarting it.` : await failure(current));
      await sleep(delayMs, undefined, { signal: stopping.signal }).catch(() => undefined);
      if (stopping.signal.aborted) return;
      delayMs = Math.min(delayMs * 2, longestDelayMs);
      try {
        current = launch(program, dir, log);
        served = await current.becomesReady();
        if (served) report?.(`${program.name} is running again, as process ${current.pid}.`);
      } catch (error) {
        report?.(`${program.name} could not start: ${String(error)}`);
      }
    }
  }

  const giveUp = (): void => void current.stop();
  signal?.addEventListener("abort", giveUp);
  const started = await current.becomesReady();
  signal?.removeEventListener("abort", giveUp);
  if (signal?.aborted) await current.stop();
  signal?.throwIfAborted();
  if (!started) throw new Error(await failure(current));

  const watching = keepRunning();
  return {
    pid: () => current.pid,
    async stop() {
      stopping.abort();
      await Promise.all([current.stop(), watching]);
    },
  };
}
