import fc from "fast-check";
import { expect, it } from "vitest";
import { upperBound } from "./bound";

// The 0.95 quantile of the beta distribution with parameters (failures + 1, trials - failures).
it.each([
  [0, 1, 0.95],
  [0, 3, 0.6316],
  [0, 20, 0.1391],
  [1, 10, 0.3942],
  [2, 20, 0.2826],
  [5, 10, 0.7776],
  [1, 100, 0.0466],
  [5, 100, 0.1023],
  [9, 10, 0.9949],
  [10, 10, 1],
  [0, 0, 1],
])("bounds %i failures in %i at %f", (failures, trials, bound) => {
  expect(upperBound(failures, trials)).toBeCloseTo(bound, 4);
});

it("agrees with the normal approximation where the first terms underflow", () => {
  expect(upperBound(10_000, 20_000)).toBeCloseTo(0.5 + 1.645 * Math.sqrt(0.25 / 20_000), 4);
});

/** The chance of each number of failures, built up one trial at a time. */
function chances(trials, rate) {
  let row = [1];
  for (let trial = 0; trial < trials; trial += 1) {
    const before = row;
    row = [...before, 0].map((chance, count) => chance * (1 - rate) + (before[count - 1] ?? 0) * rate);
  }
  return row;
}

it("is below the true rate at most one time in twenty, and no smaller bound would be", () => {
  const cases = [fc.integer({ min: 1, max: 80 }), fc.integer({ min: 1, max: 999 })] as const;
  fc.assert(
    fc.property(...cases, (trials, permille) => {
      const bounds = Array.from({ length: trials + 1 }, (_, failures) => upperBound(failures, trials));
      const missed = (rate) =>
        chances(trials, rate).reduce(
          (sum, chance, failures) => sum + (bounds[failures] < rate ? chance : 0),
          0,
        );
      expect(missed(permille / 1000)).toBeLessThanOrEqual(0.05 + 1e-9);
      expect(missed(bounds[permille % trials] + 1e-10)).toBeCloseTo(0.05, 5);
    }),
    { seed: 95, numRuns: 150 },
  );
});
