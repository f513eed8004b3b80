import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { watchLimits } from "./limits";

let passed, watch;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  passed = undefined;
  watch = watchLimits({ timeLimitMs: 60_000, stallLimitMs: 10_000 }, (limit) => (passed ??= limit));
});
afterEach(() => {
  watch.stop();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

it("lets a talking program run until its time limit", () => {
  for (let second = 0; second < 60; second += 5) {
    expect(passed).toBeUndefined();
    vi.advanceTimersByTime(5000);
    watch.heard();
  }
  expect(passed).toBe("timedOut");
});

it("does not count a night's sleep", () => {
  const awake = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => awake() + 8 * 3_600_000);
  vi.advanceTimersByTime(8000);
  expect(passed).toBeUndefined();
  vi.advanceTimersByTime(2000);
  expect(passed).toBe("stalled");
});
