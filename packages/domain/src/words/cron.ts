import { Cron } from "croner";
import type { Instant } from "./instant";

/** The first time after `after` that a five-field cron pattern names, in UTC. Throws if it is no such pattern. */
export function nextSlot(pattern: string, after: Instant): Instant | null {
  return new Cron(pattern, { utcOffset: 0, mode: "5-part" }).nextRun(new Date(after))?.toISOString() ?? null;
}

export function isCron(pattern: string): boolean {
  try {
    // The library reads a text with a colon as one date.
    return !pattern.includes(":") && nextSlot(pattern, "2000-01-01T00:00:00Z") !== null;
  } catch {
    return false;
  }
}
