import type { Instant } from "@checkweigh/domain";

const status = (code: number) => String.raw`(^|status:? |Error: )${code}\b`;
const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"), "im");

const LOGIN = anyOf(
  status(401),
  "authentication.(error|failed)",
  "(invalid|incorrect|no|missing) (x-)?api.key",
  "not logged in",
  "(log|sign) in again",
  "token could not be refreshed",
);
const CREDIT = anyOf("insufficient.quota", "credit balance", String.raw`quota exceeded\. check your plan`);
const LIMIT = anyOf(status(429), "usage.limit", "rate.limit", "quota.exceeded");
const UNKNOWN_SESSION = /no (conversation|session|rollout|thread) found|(session|thread) not found/i;

const SECONDS_IN: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };

/** Takes a CLI's own error text, never the agent's words or a tool's output. */
export function classify(message: string): "loginFailed" | "outOfCredit" | "usageLimit" | "failed" {
  if (LOGIN.test(message)) return "loginFailed";
  if (CREDIT.test(message)) return "outOfCredit";
  return LIMIT.test(message) ? "usageLimit" : "failed";
}

export function isUnknownSession(message: string): boolean {
  return UNKNOWN_SESSION.test(message);
}

/** When a usage limit ends, if the message says. Clock times are read as UTC, which Codex is run in. */
export function resetTimeIn(message: string, now: Instant): Instant | null {
  const epoch = /resets_?at"?: ?(\d{10})\b/i.exec(message);
  if (epoch) return fromEpoch(Number(epoch[1]));

  const wait = /try again in ([^\n]{1,60})/i.exec(message)?.[1] ?? "";
  const parts = [...wait.matchAll(/(\d{1,4}(?:\.\d+)?) ?(?!ms)([dhms])/g)];
  if (parts.length > 0) {
    const seconds = parts.reduce(
      (sum, [, amount, unit = ""]) => sum + Number(amount) * (SECONDS_IN[unit] ?? 0),
      0,
    );
    return fromEpoch(Date.parse(now) / 1000 + seconds);
  }

  const clock = /try again at (?:(\w{3} \d\d?)(?:st|nd|rd|th)?(, \d{4}) )?(\d\d?:\d\d [AP]M)/i.exec(message);
  if (!clock) return null;
  const day = clock[1] ? `${clock[1]}${clock[2]}` : new Date(now).toUTCString().slice(0, 16);
  const at = Date.parse(`${day} ${clock[3]} UTC`);
  // The message drops the seconds, so the limit may last to the end of that minute.
  return Number.isNaN(at) ? null : fromEpoch(at / 1000 + 60);
}

export function fromEpoch(seconds: number): Instant {
  return new Date(seconds * 1000).toISOString();
}
