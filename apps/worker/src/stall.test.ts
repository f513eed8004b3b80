import { expect, it, onTestFinished, vi } from "vitest";
import { watchForStalls } from "./stall";

it("tells of a blocked thread for a minute after it", () => {
  vi.useFakeTimers({ toFake: ["setInterval"] });
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => void (clock.mockRestore(), vi.useRealTimers()));
  const tick = (ms) => ((now += ms), vi.advanceTimersByTime(1000));
  const symptoms = watchForStalls(() => undefined);

  tick(1000);
  expect(symptoms()).toEqual([]);
  tick(25_000);
  expect(symptoms()).toMatchObject([{ isStopping: true, message: expect.stringContaining("25 s") }]);
  for (let second = 0; second < 60; second += 1) tick(1000);
  expect(symptoms()).toEqual([]);
});
