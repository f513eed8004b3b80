import type { Engine } from "../engine";
import { liveWorkers } from "../health/live-workers";

/**
 * Says that this worker is there and which runners it has. The first time, items that lacked a runner look again.
 * Returns the concurrency of each runner whose runs it should take: its own, and those that no worker has, so that such
 * a run fails at once and says what to install.
 */
export async function advertise(
  { store, clock, settings }: Engine,
  id: string,
  installed: string[],
): Promise<Record<string, number>> {
  const now = clock.now();
  const workers = await liveWorkers(store, now);
  const elsewhere = workers.flatMap((worker) => (worker.id === id ? [] : Object.keys(worker.runners)));
  const concurrencies = (isWanted: (name: string) => boolean): Record<string, number> =>
    Object.fromEntries(
      Object.entries(settings.runners).flatMap(([name, { concurrency }]) =>
        isWanted(name) ? [[name, concurrency]] : [],
      ),
    );

  await store.advertise({ id, runners: concurrencies((name) => installed.includes(name)), seenAt: now });
  if (!workers.some((worker) => worker.id === id)) await store.wake([{ waitingFor: "runner" }]);
  return concurrencies((name) => installed.includes(name) || !elsewhere.includes(name));
}
