import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { SourceOutline } from "@checkweigh/domain";
import { Unavailable, type SourceFile, type Syntax } from "@checkweigh/engine";

const HEAP_MB = 512;

export function createSyntax(): Syntax {
  return {
    async outline(files, timeLimitMs, signal) {
      const stop = AbortSignal.any([signal, AbortSignal.timeout(timeLimitMs)]);
      let outlines: (SourceOutline | null)[] = [];
      while (outlines.length < files.length && !stop.aborted) {
        outlines = outlines.concat(await outlineUntilCrash(files.slice(outlines.length), stop));
        // The next file is the one that ended the process. Those after it get a new one.
        if (outlines.length < files.length) outlines.push(null);
      }
      signal.throwIfAborted();
      return files.map((_, index) => outlines[index] ?? null);
    },
  };
}

async function outlineUntilCrash(files: SourceFile[], signal: AbortSignal): Promise<SourceOutline[]> {
  const program = fileURLToPath(new URL("./outliner.js", import.meta.url));
  const child = spawn(process.execPath, [`--max-old-space-size=${HEAP_MB}`, program], {
    env: {},
    signal,
    killSignal: "SIGKILL",
  });
  // How it ended shows in what it has printed.
  const ended = once(child, "close").catch(() => undefined);
  const complaint = text(child.stderr);
  child.stdin.on("error", () => undefined).end(JSON.stringify(files));
  const lines: string[] = [];
  for await (const line of createInterface({ input: child.stdout })) lines.push(line);
  await ended;
  if (lines.length === 0 && !signal.aborted)
    throw new Unavailable(`The parser could not start: ${(await complaint).trim().slice(0, 1000)}`);
  return lines.slice(1).flatMap((line) => {
    try {
      return JSON.parse(line) as SourceOutline;
    } catch {
      // It was stopped in the middle of its last line.
      return [];
    }
  });
}
