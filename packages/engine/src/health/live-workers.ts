import { MINUTE, plus, type Instant } from "@checkweigh/domain";
import type { Store } from "../ports/store";

/** A worker says that it is there several times in this long. */
const SILENCE = MINUTE;

export function liveWorkers(store: Pick<Store, "workers">, now: Instant): ReturnType<Store["workers"]> {
  return store.workers(plus(now, -SILENCE));
}
