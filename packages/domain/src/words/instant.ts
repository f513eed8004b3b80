/** A moment in ISO 8601, UTC. GitHub omits the milliseconds, so compare with `isAfter`, not as text. */
export type Instant = string;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function plus(instant: Instant, ms: number): Instant {
  return new Date(Date.parse(instant) + ms).toISOString();
}

export function elapsed(from: Instant, to: Instant): number {
  return Date.parse(to) - Date.parse(from);
}

export function isAfter(a: Instant, b: Instant): boolean {
  return elapsed(b, a) > 0;
}

/** The UTC day, as `2026-12-25`. */
export function dayOf(instant: Instant): string {
  return instant.slice(0, 10);
}
