import { nextSlot } from "../../words/cron";
import { isAfter, type Instant } from "../../words/instant";

export interface Schedule {
  title: string;
  cron: string;
}

/** A schedule that the policy has had. Its place in the list, from 1, is the number of its chore. */
export interface KnownSchedule {
  title: string;
  /** Null while the policy lacks it. */
  cron: string | null;
  /** Slots up to this time are over. */
  since: Instant;
}

export function sameSchedules(known: KnownSchedule[], schedules: Schedule[]): boolean {
  const active = known.filter(({ cron }) => cron !== null);
  return (
    active.length === schedules.length &&
    schedules.every(({ title, cron }) => active.some((one) => one.title === title && one.cron === cron))
  );
}

/** A new or changed schedule counts from now. */
export function withSchedules(known: KnownSchedule[], schedules: Schedule[], now: Instant): KnownSchedule[] {
  const titles = new Set([...known, ...schedules].map(({ title }) => title));
  return Array.from(titles, (title, index) => {
    const cron = schedules.find((one) => one.title === title)?.cron ?? null;
    return known[index]?.cron === cron ? known[index] : { title, cron, since: now };
  });
}

/** Slots that were missed, as while the server was down, count as one. */
export function dueChores(
  known: KnownSchedule[],
  now: Instant,
): { number: number; title: string; slot: Instant }[] {
  return known.flatMap(({ title, cron, since }, index) => {
    const slot = cron && nextSlot(cron, since);
    return slot && !isAfter(slot, now) ? [{ number: index + 1, title, slot }] : [];
  });
}
