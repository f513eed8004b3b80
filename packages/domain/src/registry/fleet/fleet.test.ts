import { expect, it } from "vitest";
import { fleetStream } from "./fleet";
import { FLEET } from "./state";

const [soon, late] = ["2026-01-01T01:00:00Z", "2026-01-01T05:00:00Z"];
const stamp = { at: "2026-01-01T00:00:00Z", actor: { kind: "system", name: "checkweigh" } };

it.each([
  [soon, late, late],
  [late, soon, late],
  [soon, null, null],
  [null, late, null],
])("a runner paused until %s and then until %s rests until %s", (first, second, expected) => {
  const state = [first, second].reduce(
    (before, until) =>
      fleetStream
        .decide(before, { type: "pauseRunner", runner: "claude", message: "", until }, stamp)
        .reduce((current, event) => fleetStream.evolve(current, event, stamp), before),
    fleetStream.initialState(FLEET),
  );
  expect(state.pausedRunners.claude.until).toBe(expected);
});
