import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Unavailable } from "@checkweigh/engine";
import pLimit from "p-limit";

export interface Text {
  path: string;
  content: string;
}

export interface Match {
  rule: string;
  offset: number;
}

/** Each text's matches. Null once the time is up, or if the scanner has crashed on these texts. */
export type Scan = (texts: Text[]) => Promise<Match[][] | null>;

const HEAP_MB = 512;
const IDLE_MS = 60_000;

/** Large changes queue among themselves, so that an ordinary one never waits behind them. */
const lanes = { small: pLimit(2), large: pLimit(2) };
/** Loading the rules costs more than most scans, so one thread is kept for a while. */
let spare: { thread: Worker; expiry: NodeJS.Timeout } | null = null;

/** Lends a scanner that runs off this thread. `limitMs` counts from when it is ready. */
export function withScanner<Result>(
  lane: keyof typeof lanes,
  limitMs: number,
  use: (scan: Scan) => Promise<Result>,
): Promise<Result> {
  return lanes[lane](async () => {
    const thread = takeSpare() ?? (await start());
    const signal = AbortSignal.timeout(limitMs);
    let isSound = true;
    try {
      return await use(async (texts) => {
        thread.postMessage(texts);
        const reply = await once(thread, "message", { signal }).catch(() => null);
        isSound &&= reply !== null;
        return reply && (reply[0] as Match[][]);
      });
    } finally {
      if (isSound && !spare) keep(thread);
      else void thread.terminate();
    }
  });
}

async function start(): Promise<Worker> {
  // The dashboard shares this package and never scans, so its bundler leaves the scanner out.
  const thread = new Worker(/* turbopackIgnore: true */ new URL("./scanner.js", import.meta.url), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  // An error with no listener would end the process. One during a scan also reaches that scan.
  thread.on("error", () => undefined);
  await once(thread, "message").catch((error: Error) => {
    throw new Unavailable(`The secret scanner could not start: ${error.message}`);
  });
  return thread;
}

function keep(thread: Worker): void {
  thread.unref();
  spare = { thread, expiry: setTimeout(() => void takeSpare()?.terminate(), IDLE_MS).unref() };
}

function takeSpare(): Worker | undefined {
  const taken = spare;
  spare = null;
  clearTimeout(taken?.expiry);
  taken?.thread.ref();
  return taken?.thread;
}
