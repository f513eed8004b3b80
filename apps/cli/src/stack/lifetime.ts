import { once } from "node:events";
import { whenLauncherEnds } from "@checkweigh/supervisor";

export interface Lifetime {
  /** Aborts when the user asks to stop. */
  signal: AbortSignal;
  /** Clean-ups run in reverse order. */
  defer(cleanUp: () => unknown): void;
}

/** npx runs a command through a shell, which passes no signal on, and a killed npm passes none at all. */
export function whenNpmEnds(stop: () => void): void {
  if (/^['"]?checkweigh\b|scripts\/start\.js/.test(process.env.npm_lifecycle_script ?? ""))
    whenLauncherEnds(stop);
}

/** Runs `bringUp`, waits for a signal, and then cleans up, as it also does if `bringUp` fails. */
export async function untilStopped(bringUp: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const stopped = once(stopping.signal, "abort");
  // These stay on while stopping: under npm, one Ctrl-C arrives twice.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  whenNpmEnds(() => stopping.abort());
  const cleanUps: (() => unknown)[] = [];
  try {
    await bringUp({ signal: stopping.signal, defer: (cleanUp) => cleanUps.push(cleanUp) });
    await stopped;
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
  } finally {
    for (const cleanUp of cleanUps.reverse()) await Promise.resolve().then(cleanUp).catch(console.error);
  }
}
