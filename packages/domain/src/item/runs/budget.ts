import type { Allowance } from "../../rules/policy/policy";
import { refuse } from "../../words/decider";
import { dayOf, type Instant } from "../../words/instant";
import type { Stream } from "../aggregate";

/** One repository's spending on one UTC day. */
export interface BudgetState {
  repo: string;
  settled: Allowance;
  /** The caps of the runs in progress, by run id. */
  reserved: Record<string, Allowance>;
}

export type BudgetIntent =
  | { type: "reserve"; run: string; cap: Allowance; limit: Allowance }
  | { type: "settle"; run: string; used: Allowance };

export type BudgetEvent =
  | { type: "budget.reserved"; run: string; cap: Allowance }
  | { type: "budget.settled"; run: string; used: Allowance };

export function budgetId(repo: string, at: Instant): string {
  return `budget:${repo}:${dayOf(at)}`;
}

export function total(...amounts: Allowance[]): Allowance {
  return amounts.reduce((a, b) => ({ usd: a.usd + b.usd, tokens: a.tokens + b.tokens }), {
    usd: 0,
    tokens: 0,
  });
}

export function fits(amount: Allowance, limit: Allowance): boolean {
  const roundingError = 1e-9;
  return amount.usd <= limit.usd + roundingError && amount.tokens <= limit.tokens;
}

export function committed({ settled, reserved }: BudgetState): Allowance {
  return total(settled, ...Object.values(reserved));
}

export const budgetStream: Stream<BudgetState, BudgetIntent, BudgetEvent> = {
  initialState: (id) => ({ repo: id.split(":")[1] ?? "", settled: total(), reserved: {} }),

  decide(state, intent) {
    const isReserved = intent.run in state.reserved;
    if (intent.type === "settle") {
      return isReserved ? [{ type: "budget.settled", run: intent.run, used: total(intent.used) }] : [];
    }
    if (isReserved) return [];
    if (!fits(total(committed(state), intent.cap), intent.limit))
      return refuse("overBudget", "The day's budget is taken.");
    return [{ type: "budget.reserved", run: intent.run, cap: intent.cap }];
  },

  evolve(state, event) {
    if (event.type === "budget.reserved")
      return { ...state, reserved: { ...state.reserved, [event.run]: event.cap } };
    const reserved = Object.fromEntries(Object.entries(state.reserved).filter(([run]) => run !== event.run));
    return { ...state, reserved, settled: total(state.settled, event.used) };
  },

  project: (_, { repo }, { event }) =>
    event.type === "budget.settled" ? { wake: [{ waitingFor: "budget", repo }] } : {},
};
