import type { Instant } from "../words/instant";

/** Runs in a row that could not begin, such as when git could not fetch. */
export interface FalseStarts {
  count: number;
  firstAt: Instant;
  lastAt: Instant;
  /** Why the last could not. */
  message: string;
}

/** What has gone wrong since a person last said to try again. */
export interface Setbacks {
  /** The latest plan that the forge refused. */
  refusal: { hash: string; count: number; message: string; at: Instant } | null;
  /** Runs that failed in a row. */
  failures: number;
  falseStarts: FalseStarts | null;
}

export function noSetbacks(): Setbacks {
  return { refusal: null, failures: 0, falseStarts: null };
}

/**
 * Errors with no real progress between them. It outlives the waits that they cause, so that neither a change of
 * reason nor a step that gets half way each time restarts the deadline.
 */
export interface ErrorStreak {
  since: Instant;
  /** The latest error. */
  summary: string;
  /** It held up a step, and not only a look. */
  isInStep: boolean;
  isOverdue: boolean;
}
