import { Cron } from "croner";
import type { Instant } from "./instant";

/** The first time after `after` that a five-field cron pattern names, in UTC. Throws if it is no such pattern. */
export function nextSlot(pattern: string, after: Instant): Instant | null {
  return new Cron(pattern, { utcOffset: 0, mode: "5-part" }).nextRun(new Date(after))?.toISOString() ?? null;
}

/** What is wrong with a pattern; null if nothing. */
export function faultInCron(pattern: string): string | null {
  // The library reads a text with a colon as one date.
  if (pattern.includes(":")) return "it has a colon";
  try {
    return nextSlot(pattern, "2000-01-01T00:00:00Z") ? null : "no date matches it";
  } catch (error) {
    return (error as Error).message.replace(/^CronPattern: |\.$/g, "");
  }
}
