import { setTimeout as sleep } from "node:timers/promises";
import { paceWrite, Unavailable, type Engine, type Forge, type ForgeRepo } from "@checkweigh/engine";

/** Any other call counts as a write. */
const READS = /^(read[A-Z]|recentIssues$|poll$|remote$)/;
const MOST_RATE_LIMITS = 5;
const NOTABLE_WAIT_MS = 5000;

export interface Pacing {
  /** Once it aborts, no call begins. */
  signal: AbortSignal;
  onWait(until: string): void;
}

/** The engine's forge, but that a write waits for its place in the write limits, and any call waits out a rate limit. */
export function paced(engine: Engine, { signal, onWait }: Pacing): Forge {
  async function waitUntil(instant: string): Promise<void> {
    const ms = Math.max(0, Date.parse(instant) - Date.now());
    if (ms > NOTABLE_WAIT_MS) onWait(instant);
    await sleep(ms, null, { signal });
  }

  // The database counts the writes. If it has gone, the clean-up must still be made.
  const nextPlace = () => paceWrite(engine).catch(() => null);

  async function send(isWrite: boolean, call: () => Promise<unknown>): Promise<unknown> {
    for (let limits = 0; ; limits += 1) {
      for (let place; isWrite && (place = await nextPlace());) await waitUntil(place);
      signal.throwIfAborted();
      try {
        return await call();
      } catch (error) {
        // A call that met a rate limit had no effect. After any other failure a write is not sent again.
        if (!(error instanceof Unavailable && error.retryAt) || limits === MOST_RATE_LIMITS) throw error;
        await waitUntil(error.retryAt);
      }
    }
  }

  const pace = (repo: ForgeRepo): ForgeRepo =>
    new Proxy(repo, {
      get(_, method: keyof ForgeRepo) {
        const call = repo[method] as ((...args: unknown[]) => Promise<unknown>) | undefined;
        if (!call || method === "isAttachment") return call;
        return (...args: unknown[]) => send(!READS.test(method), () => call.apply(repo, args));
      },
    });
  return { capabilities: engine.forge.capabilities, repo: (name) => pace(engine.forge.repo(name)) };
}
