import { setTimeout as sleep } from "node:timers/promises";
import type { Queries } from "@checkweigh/engine";
import { procedure } from "./procedure";

const TOPICS = ["events", "transcripts"] as const;
export type Topic = (typeof TOPICS)[number];

const QUIET_MS = 300;

/** Says only what kind of thing changed. The data comes by queries, each of which checks the login again. */
export const live = procedure("viewer").subscription(({ ctx, signal }) => changes(ctx.store, signal));

/** Yields every topic first, for what a reconnecting client missed. After that a burst becomes one message. */
export async function* changes(
  store: Pick<Queries, "listen">,
  signal?: AbortSignal,
): AsyncGenerator<Topic[]> {
  const changed = new Set<Topic>(TOPICS);
  let wake = (): void => {};
  const stops = TOPICS.map((topic) =>
    store.listen(topic, () => {
      changed.add(topic);
      wake();
    }),
  );
  signal?.addEventListener("abort", () => wake(), { once: true });
  try {
    while (!signal?.aborted) {
      if (changed.size === 0) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      const topics = [...changed];
      changed.clear();
      yield topics;
      await sleep(QUIET_MS);
    }
  } finally {
    for (const stop of stops) stop();
  }
}
