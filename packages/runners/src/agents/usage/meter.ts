import type { Usage } from "@checkweigh/domain";
import { costOf, countOf, priceOf, type Price, type Tokens } from "./prices";

/** Counters that a CLI keeps for a whole session, across resumed runs. */
export type SessionTotals = Record<string, number>;

export interface Reply {
  tokens: Tokens;
  model: string;
  /** The CLI's own figure, if it has one. */
  usd?: number;
}

/** Adds up what one run uses. */
export class Meter {
  readonly totals: SessionTotals;
  readonly #before: SessionTotals;
  readonly #runner: { model?: string; price?: Price };
  readonly #replies = new Map<string, Reply>();
  #latest: string | null = null;
  #final: { tokens: number; usd: number } | null = null;

  constructor(runner: { model?: string; price?: Price }, before: SessionTotals) {
    this.#runner = runner;
    this.#before = before;
    this.totals = { ...before };
  }

  /** Counts a reply. Given the same id again, each count keeps its highest value. */
  count(id: string | null, reply: Reply): void {
    const key = id ?? `#${this.#replies.size}`;
    this.#latest = key;
    const earlier = this.#replies.get(key) ?? reply;
    const most = (kind: keyof Tokens) => Math.max(earlier.tokens[kind], reply.tokens[kind]);
    this.#replies.set(key, {
      model: reply.model || earlier.model,
      usd: reply.usd,
      tokens: {
        input: most("input"),
        output: most("output"),
        cacheRead: most("cacheRead"),
        cacheWrite: most("cacheWrite"),
      },
    });
  }

  /** Later counts for the reply that was counted last. */
  countLatest(tokens: Tokens): void {
    this.count(this.#latest, { tokens, model: "" });
  }

  /** This run's share of a session-wide counter. One that went down has started again from zero. */
  share(counter: string, total: number): number {
    const before = this.#before[counter] ?? 0;
    this.totals[counter] = total;
    return total >= before ? total - before : total;
  }

  /** The CLI's closing figures for this run, which replace the running estimate. */
  close(final: { tokens: number; usd: number }): void {
    this.#final = final;
  }

  get usage(): Usage {
    const { price, model = "" } = this.#runner;
    let [tokens, usd, estimated] = [0, 0, false];
    for (const reply of this.#replies.values()) {
      const reported = price ? undefined : reply.usd;
      tokens += countOf(reply.tokens);
      usd += reported || costOf(reply.tokens, price ?? priceOf(reply.model || model));
      estimated ||= !reported && countOf(reply.tokens) > 0;
    }
    if (this.#final?.usd && !price) [usd, estimated] = [this.#final.usd, false];
    return {
      tokens: Math.round(Math.max(tokens, this.#final?.tokens ?? 0)),
      usd: Math.round(usd * 1e6) / 1e6,
      estimated,
    };
  }
}
