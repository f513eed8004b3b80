import { format, stripVTControlCharacters } from "node:util";

const levels = { log: 30, info: 30, warn: 40, error: 50 } as const;

/** Turns what is printed through `console`, as Next's messages are, into lines shaped like pino's. */
export function logConsoleAsJson(name: string): void {
  for (const method of Object.keys(levels) as (keyof typeof levels)[]) {
    console[method] = (...parts: unknown[]): void => {
      const msg = stripVTControlCharacters(format(...parts)).trim();
      const line = { level: levels[method], time: Date.now(), pid: process.pid, name, msg };
      if (msg) process.stdout.write(`${JSON.stringify(line)}\n`);
    };
  }
}
