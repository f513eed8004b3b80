import { MINUTE } from "@checkweigh/domain";
import { LRUCache } from "lru-cache";

const MAX_FAILURES = 20;
const WINDOW_MS = 5 * MINUTE;
const MAX_CLIENTS = 10_000;

/** Counts each client's failed sign-ins, in this process. */
export class Attempts {
  readonly #failures = new LRUCache<string, { count: number; until: number }>({ max: MAX_CLIENTS });

  /** How long the client must wait before it tries again; 0 if it need not. */
  waitMs(headers: Headers): number {
    const record = this.#failures.get(clientOf(headers));
    return record && record.count >= MAX_FAILURES ? Math.max(0, record.until - Date.now()) : 0;
  }

  fail(headers: Headers): void {
    const client = clientOf(headers);
    const record = this.#failures.get(client);
    if (record && record.until > Date.now()) return void record.count++;
    this.#failures.set(client, { count: 1, until: Date.now() + WINDOW_MS });
  }
}

/** The last address is the one that the nearest proxy, or with none Next itself, saw. */
function clientOf(headers: Headers): string {
  return (headers.get("x-forwarded-for")?.split(",").at(-1) ?? "").trim().slice(0, 64);
}
