import type { Engine } from "../engine";
import { Unavailable } from "../ports/failures";

const PAUSE_MS = 1000;
const MAX_TRIES = 120;

/** What a run made is paid for, so storing it outlasts a restart of the database. */
export async function untilStored<Value>(
  { engine }: { engine: Engine },
  store: () => Promise<Value>,
): Promise<Value> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await store();
    } catch (error) {
      if (!(error instanceof Unavailable) || tries >= MAX_TRIES) throw error;
      await engine.clock.sleep(PAUSE_MS);
    }
  }
}
