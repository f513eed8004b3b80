import { MINUTE, SECOND } from "@checkweigh/domain";
import { Unavailable } from "@checkweigh/engine";
import { answeredAt, complaintOf, type Reply } from "./reply";

type Resource = "core" | "graphql";

const LONGEST_BACKOFF = 16 * MINUTE;

/** Remembers when each account may call again. REST and GraphQL have a quota each, and share the secondary limit. */
export class RateLimits {
  private readonly pausedUntil = new Map<string, number>();
  private readonly backoff = new Map<string, number>();

  check(account: string, resource: Resource): void {
    const until = Math.max(
      this.pausedUntil.get(account) ?? 0,
      this.pausedUntil.get(`${account} ${resource}`) ?? 0,
    );
    if (until <= Date.now()) return;
    const retryAt = new Date(until).toISOString();
    const isGuess = this.backoff.has(account) && until === this.pausedUntil.get(account);
    throw new Unavailable(`GitHub's rate limit is reached. Calls go on at ${retryAt}.`, retryAt, isGuess);
  }

  /** Throws if the reply is a refusal for rate. */
  record(account: string, resource: Resource, reply: Reply): void {
    const reset = quotaReset(reply);
    if (reset !== null) this.pausedUntil.set(`${account} ${resource}`, reset);
    if (!isRateRefusal(reply, resource)) {
      this.backoff.delete(account);
      return;
    }
    const retryAfter = Number(reply.headers.get("retry-after") ?? NaN);
    if (retryAfter >= 0) this.pausedUntil.set(account, Date.now() + Math.max(retryAfter, 1) * SECOND);
    else if (reset === null) this.backOff(account);
    this.check(account, resource);
  }

  private backOff(account: string): void {
    // Calls that were in flight together count as one refusal.
    if ((this.pausedUntil.get(account) ?? 0) > Date.now()) return;
    const wait = this.backoff.get(account) ?? MINUTE;
    this.pausedUntil.set(account, Date.now() + wait);
    this.backoff.set(account, Math.min(2 * wait, LONGEST_BACKOFF));
  }
}

/** By our clock, which may differ from GitHub's. */
function quotaReset(reply: Reply): number | null {
  const reset = Number(reply.headers.get("x-ratelimit-reset")) * SECOND;
  if (reply.headers.get("x-ratelimit-remaining") !== "0" || !reset) return null;
  return Date.now() + Math.max(reset - answeredAt(reply), SECOND);
}

function isRateRefusal(reply: Reply, resource: Resource): boolean {
  const { status, headers, text } = reply;
  // Inside a JSON string the quotes would be escaped, so nobody's comment can match.
  if (status === 200) return resource === "graphql" && /"type":\s*"RATE_LIMIT(ED)?"/.test(text);
  if (status !== 403) return status === 429;
  return (
    headers.has("retry-after") ||
    headers.get("x-ratelimit-remaining") === "0" ||
    /rate limit|abuse detection/i.test(complaintOf(reply))
  );
}
