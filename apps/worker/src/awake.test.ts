import { expect, it } from "vitest";
import { countSecondsAwake } from "./awake";

it("goes on counting while the main thread is blocked", async () => {
  const secondsAwake = countSecondsAwake();
  await expect.poll(secondsAwake, { timeout: 60_000 }).toBeGreaterThan(0);
  const [before, giveUpAt] = [secondsAwake(), Date.now() + 60_000];
  const never = new Int32Array(new SharedArrayBuffer(4));
  while (secondsAwake() === before && Date.now() < giveUpAt) Atomics.wait(never, 0, 0, 50);
  expect(secondsAwake()).toBeGreaterThan(before);
});
