import type { SimRequest } from "./exchange";

export interface CallCounts {
  total: number;
  /** REST writes, mutations and pushes. */
  writes: number;
  /** Calls that GitHub charges to a primary rate limit: not 304s, git or an App's own calls. */
  counted: number;
  byRoute: Record<string, number>;
}

function noCalls(): CallCounts {
  return { total: 0, writes: 0, counted: 0, byRoute: {} };
}

export class Calls implements CallCounts {
  total = 0;
  writes = 0;
  counted = 0;
  byRoute: Record<string, number> = {};
  private readonly byLogin = new Map<string, CallCounts>();

  /** A copy of one login's counts. */
  of(login: string): CallCounts {
    return structuredClone(this.byLogin.get(login) ?? noCalls());
  }

  record({ login, route, isWrite }: SimRequest, counted: boolean): void {
    const own = this.byLogin.get(login) ?? noCalls();
    this.byLogin.set(login, own);
    for (const counts of [this, own]) {
      counts.total += 1;
      counts.writes += Number(isWrite);
      counts.counted += Number(counted);
      counts.byRoute[route] = (counts.byRoute[route] ?? 0) + 1;
    }
  }

  reset(): void {
    Object.assign(this, noCalls());
    this.byLogin.clear();
  }
}
