/** Remembers a wake-up until the loop has looked. The host sets `isPending`, and the loop clears it. */
export interface WakeUp {
  isPending: boolean;
}

/** What a loop needs from the place that it runs in: a Temporal workflow, or a test with a clock of its own. */
export interface Host {
  readonly wakeUp: WakeUp;
  /** Waits for a wake-up, or for at most `ms`. It returns at once if one is pending. */
  waitForWakeUp(ms: number | null, summary: string): Promise<void>;
  /** Asked wherever the loop holds no state. If true, the loop returns, and the host can start it afresh. */
  shouldRestart(): boolean;
}
