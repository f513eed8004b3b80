import fc from "fast-check";
import { expect, it } from "vitest";
import { nextTrial } from "./bisect";

function search(count, firstRed, isBaseGreen) {
  const heads = Array.from({ length: count }, (_, index) => `head${index}`);
  const trials = [];
  for (;;) {
    const next = nextTrial(heads, trials, isBaseGreen);
    if (next.do !== "test") return { next, tried: trials.length };
    trials.push({
      heads: heads.slice(0, next.length),
      failure: next.length >= firstRed ? `red at ${next.length}` : null,
    });
  }
}

it("ejects the last member of the first red prefix, in a logarithmic number of trials", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), fc.nat(), fc.boolean(), (count, pick, isBaseGreen) => {
      const firstRed = 1 + (pick % count);
      const { next, tried } = search(count, firstRed, isBaseGreen);
      expect(next).toEqual({ do: "eject", index: firstRed - 1, failure: `red at ${firstRed}` });
      expect(tried).toBeLessThanOrEqual(2 + Math.ceil(Math.log2(count)));
    }),
    { seed: 7 },
  );
});

it("blames a base that is red alone", () => {
  expect(search(5, 0, false).next).toEqual({ do: "blameBase", failure: "red at 0" });
});

it("forgets a red trial that held a member since ejected", () => {
  expect(nextTrial(["a", "c"], [{ heads: ["a", "b"], failure: "red" }], true)).toEqual({
    do: "test",
    length: 2,
  });
});
