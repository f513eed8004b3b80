import fc from "fast-check";
import { expect, it } from "vitest";
import { budgetStream, committed } from "./budget";

it("never commits more than the limit, in any order of reserving and settling, repeats included", () => {
  const [cap, limit] = [
    { usd: 1, tokens: 100 },
    { usd: 4.5, tokens: 350 },
  ];
  const run = fc.nat(9).map(String);
  const used = fc.record({ usd: fc.nat(4).map((quarters) => quarters / 4), tokens: fc.nat(100) });
  const intent = fc.oneof(
    run.map((id) => ({ type: "reserve", run: id, cap, limit })),
    fc.record({ type: fc.constant("settle"), run, used }),
  );
  const holds = (intents) => {
    let state = budgetStream.initialState("budget:acme/shop:2026-01-01");
    for (const one of intents) {
      const events = budgetStream.decide(state, one);
      if (Array.isArray(events)) state = events.reduce(budgetStream.evolve, state);
      expect(committed(state).usd).toBeLessThanOrEqual(limit.usd);
      expect(committed(state).tokens).toBeLessThanOrEqual(limit.tokens);
    }
  };
  fc.assert(fc.property(fc.array(intent, { minLength: 30, maxLength: 60 }), holds), { seed: 1, numRuns: 50 });
});
