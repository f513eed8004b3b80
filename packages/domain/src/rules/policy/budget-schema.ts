import { z } from "zod";
import { section } from "./schema-parts";

const DEFAULT_RUN = { usd: 5, tokens: 10_000_000 };
/** A default cap as large as the whole budget would leave no room for a second run. */
const RUNS_THAT_FIT = 5;

const Usd = z.number().positive().describe("US dollars.");
const Tokens = z.int().positive().describe("Tokens.");

export const Budget = section("The most that agents may spend.", {
  run: section("For one run: by default $5 and 10M tokens, or a fifth of the issue's or day's if less.", {
    usd: Usd.optional(),
    tokens: Tokens.optional(),
  }),
  issue: section("For one issue.", { usd: Usd.default(25), tokens: Tokens.default(50_000_000) }),
  day: section("For one day, in UTC.", { usd: Usd.default(200), tokens: Tokens.default(400_000_000) }),
}).transform(({ run, issue, day }, context) => {
  // A run's cap is reserved before it starts, so a run that is larger than either could never start.
  const capOf = (unit: "usd" | "tokens"): number => {
    const ceiling = Math.min(issue[unit], day[unit]);
    const share = unit === "tokens" ? Math.ceil(ceiling / RUNS_THAT_FIT) : ceiling / RUNS_THAT_FIT;
    const cap = run[unit] ?? Math.min(DEFAULT_RUN[unit], share);
    if (cap > ceiling) {
      const smaller = `budget.${issue[unit] === ceiling ? "issue" : "day"}.${unit}`;
      const message = `cannot exceed ${smaller}, which is ${ceiling}: lower the one or raise the other`;
      context.addIssue({ code: "custom", path: ["run", unit], message });
    }
    return cap;
  };
  return { run: { usd: capOf("usd"), tokens: capOf("tokens") }, issue, day };
});
