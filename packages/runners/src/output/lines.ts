import type { Readable } from "node:stream";

/** Room for an agent's largest event. A longer line loses its start. */
const LONGEST_LINE = 8 * 1024 * 1024;

/** Hands over whole lines as they come, so that no secret is split between two calls. Resolves at the end. */
export function onLines(stream: Readable, handle: (lines: string[]) => void): Promise<void> {
  let pending = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const end = chunk.lastIndexOf("\n");
    if (end >= 0) handle((pending + chunk.slice(0, end)).replace(/\r$/, "").split(/\r?\n/));
    pending = end >= 0 ? chunk.slice(end + 1) : pending + chunk;
    if (pending.length > 2 * LONGEST_LINE) pending = pending.slice(-LONGEST_LINE);
  });
  return new Promise((resolve) => {
    stream.on("error", () => undefined);
    stream.on("close", () => {
      if (pending) handle([pending]);
      resolve();
    });
  });
}
