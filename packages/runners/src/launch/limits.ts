const TICK_MS = 100;
/** A longer gap between ticks means that the machine slept, which macOS's monotonic clock would count. */
const LONGEST_TICK_MS = 1000;

export interface LimitWatch {
  /** Call whenever the program prints. */
  heard(): void;
  stop(): void;
}

/** Counts only the time that the machine is awake. */
export function watchLimits(
  limits: { timeLimitMs: number; stallLimitMs: number },
  onPassed: (limit: "timedOut" | "stalled") => void,
): LimitWatch {
  let lastTick = performance.now();
  let runningMs = 0;
  let silentMs = 0;
  const timer = setInterval(() => {
    const now = performance.now();
    const awakeMs = Math.min(now - lastTick, LONGEST_TICK_MS);
    lastTick = now;
    runningMs += awakeMs;
    silentMs += awakeMs;
    if (runningMs >= limits.timeLimitMs) onPassed("timedOut");
    else if (silentMs >= limits.stallLimitMs) onPassed("stalled");
  }, TICK_MS);
  return {
    heard: () => (silentMs = 0),
    stop: () => clearInterval(timer),
  };
}
