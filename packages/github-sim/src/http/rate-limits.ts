import { Refusal } from "../state/refusal";
import { refusalReply, type Reply } from "./exchange";

export interface RateLimits {
  /** Per login, for REST and for GraphQL each. */
  requestsPerHour?: number;
  writesPerMinute?: number;
  writesPerHour?: number;
  /** Multiplies each window: at 1 / 60 an hour lasts a minute. */
  windowScale?: number;
}

export interface Quota {
  limit: number;
  used: number;
  remaining: number;
  reset: number;
}

const GITHUB_LIMITS = { requestsPerHour: 5000, writesPerMinute: 80, writesPerHour: 500, windowScale: 1 };
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

export class RateLimiter {
  private limits: Required<RateLimits> | null = null;
  private readonly windows = new Map<string, { used: number; endsAt: number }>();
  private readonly writes = new Map<string, number[]>();

  configure(limits: RateLimits | boolean): void {
    this.limits = limits ? { ...GITHUB_LIMITS, ...(limits === true ? {} : limits) } : null;
    this.windows.clear();
    this.writes.clear();
  }

  quota(login: string, resource: string): Quota {
    const limit = (this.limits ?? GITHUB_LIMITS).requestsPerHour;
    const { used, endsAt } = this.window(login, resource);
    return { limit, used, remaining: Math.max(0, limit - used), reset: Math.ceil(endsAt / 1000) };
  }

  headers(login: string, resource: string): Record<string, string> {
    if (!this.limits) return {};
    return Object.fromEntries(
      Object.entries({ ...this.quota(login, resource), resource }).map(([name, value]) => [
        `x-ratelimit-${name}`,
        String(value),
      ]),
    );
  }

  /** The refusal, if a limit is reached. */
  admit(login: string, resource: string, isWrite: boolean): Reply | undefined {
    if (!this.limits) return undefined;
    if (this.quota(login, resource).remaining === 0) {
      const message = `API rate limit exceeded for ${login}.`;
      return resource === "graphql"
        ? { status: 200, body: { errors: [{ type: "RATE_LIMITED", message }] } }
        : refusalReply(new Refusal(403, message));
    }
    const waitMs = isWrite ? this.admitWrite(login, this.limits) : 0;
    if (waitMs === 0) return undefined;
    const message =
      "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";
    return refusalReply(
      new Refusal(403, message, undefined, { "retry-after": String(Math.ceil(waitMs / 1000)) }),
    );
  }

  charge(login: string, resource: string): void {
    if (this.limits) this.window(login, resource).used += 1;
  }

  private admitWrite(
    login: string,
    { writesPerMinute, writesPerHour, windowScale }: Required<RateLimits>,
  ): number {
    const now = Date.now();
    const times = (this.writes.get(login) ?? []).filter((time) => time > now - HOUR * windowScale);
    const freeAt = (limit: number, windowMs: number) =>
      (times.at(-limit) ?? -Infinity) + windowMs * windowScale;
    const waitMs = Math.max(0, freeAt(writesPerMinute, MINUTE) - now, freeAt(writesPerHour, HOUR) - now);
    this.writes.set(login, waitMs === 0 ? [...times, now] : times);
    return waitMs;
  }

  private window(login: string, resource: string): { used: number; endsAt: number } {
    const key = `${login} ${resource}`;
    const current = this.windows.get(key);
    if (current && current.endsAt > Date.now()) return current;
    const next = { used: 0, endsAt: Date.now() + HOUR * (this.limits?.windowScale ?? 1) };
    this.windows.set(key, next);
    return next;
  }
}
