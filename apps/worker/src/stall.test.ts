import { expect, it, onTestFinished, vi } from "vitest";
import { watchForStalls } from "./stall";

it("tells of a blocked thread for a minute after it", () => {
  vi.useFakeTimers({ toFake: ["setInterval"] });
  let now = 0;
  onTestFinished(() => void vi.useRealTimers());
  const tick = (ms) => ((now += ms), vi.advanceTimersByTime(1000));
  const symptoms = watchForStalls(
    () => now / 1000,
    () => undefined,
  );

  tick(1000);
  expect(symptoms()).toEqual([]);
  tick(25_000);
  expect(symptoms()).toMatchObject([{ isStopping: true, message: expect.stringContaining("25 s") }]);
  for (let second = 0; second < 60; second += 1) tick(1000);
  expect(symptoms()).toEqual([]);
});
