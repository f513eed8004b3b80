import type { Instant } from "@checkweigh/domain";

export interface Clock {
  now(): Instant;
  sleep(ms: number): Promise<void>;
}

export interface Ids {
  /** Unique, short and safe in a URL. */
  next(): string;
}
