import { setTimeout as sleep } from "node:timers/promises";
import type { LogEvent } from "../server/replies";
import { isPassing, type Server } from "../server/server";

const RETRY_MS = 500;
/** The server says something every 15 s. */
const SILENCE_MS = 45_000;

export interface Follower {
  onEvent(event: LogEvent): void;
  onConnection(isConnected: boolean): void;
}

/** Every event after the cursor, once and in order, across lost connections, until the signal aborts. */
export async function follow(
  server: Server,
  after: number,
  follower: Follower,
  signal: AbortSignal,
): Promise<void> {
  let cursor = after;
  while (!signal.aborted) {
    try {
      const response = await server.open("GET", `/events/stream?after=${cursor}`, { signal });
      response.setEncoding("utf8").setTimeout(SILENCE_MS, () => response.destroy());
      follower.onConnection(true);
      for await (const data of dataLines(response)) {
        const event = JSON.parse(data) as LogEvent;
        cursor = event.cursor;
        follower.onEvent(event);
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    if (signal.aborted) return;
    follower.onConnection(false);
    await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
  }
}

/** A line that a lost connection cut short is dropped. */
async function* dataLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let pending = "";
  for await (const chunk of chunks) {
    const lines = (pending + chunk).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) yield line.slice("data:".length);
  }
}
