import { SECOND } from "@checkweigh/domain";

/** How long before acting the engine may have taken its last look: a step's own reads and writes take this long. */
const LOOK_MS = 5 * SECOND;

/** How long it may take to notice something and take a pull request out of the queue, while nothing hinders it. */
const REACTION_MS = 90 * SECOND;

interface Span {
  /** A read served at `toMs` showed `fromMs`; or a worker stood still from the one to the other. */
  kind: "lag" | "standstill";
  fromMs: number;
  toMs: number;
}

/** What kept the engine from knowing or acting. The laws' invariants allow for exactly this. */
export class Hindrances {
  /** The end of the latest failed call, crash, lag or standstill. */
  private lastMs = 0;
  private readonly spans: Span[] = [];

  outage(untilMs: number): void {
    this.lastMs = Math.max(this.lastMs, untilMs);
  }

  add(span: Span): void {
    this.spans.push(span);
    this.outage(span.toMs);
  }

  /** Whether the engine has had time by `ms` to answer what happened at `sinceMs`. */
  couldReact(sinceMs: number, ms: number): boolean {
    return ms - Math.max(sinceMs, this.lastMs) > REACTION_MS;
  }

  /** Whether a read that was served since then lagged. */
  hasLaggedSince(ms: number): boolean {
    return this.spans.some(({ kind, toMs }) => kind === "lag" && toMs >= ms);
  }

  /** What was true there by the returned time cannot have been missed by a look before acting at `ms`. */
  knownBy(ms: number, where: "dashboard" | "github"): number {
    let lookedMs = ms - LOOK_MS;
    for (const { kind, fromMs, toMs } of this.spans.toReversed())
      if (kind === "standstill" && toMs >= lookedMs && fromMs <= ms)
        lookedMs = Math.min(lookedMs, fromMs - LOOK_MS);
    const lags = this.spans.filter(({ kind, toMs }) => kind === "lag" && toMs >= lookedMs && toMs <= ms);
    return Math.min(lookedMs, ...(where === "github" ? lags.map(({ fromMs }) => fromMs) : []));
  }
}
