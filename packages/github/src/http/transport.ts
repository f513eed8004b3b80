import { setTimeout as sleep } from "node:timers/promises";
import { Unavailable } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { EtagCache } from "./etag-cache";
import { RateLimits } from "./rate-limits";
import { redirectOf, type Reply } from "./reply";

const API_VERSION = "2022-11-28";
const TIMEOUT_MS = 30_000;
const READ_RETRY_DELAYS_MS = [100, 400];

export interface Call {
  method: "GET" | "POST" | "PATCH" | "PUT" | "DELETE";
  url: string;
  body?: object;
  /** Safe to send again, as a GraphQL query is though it is a POST. */
  isRead: boolean;
}

export interface Bearer {
  token: string;
  /** Tokens of one account share its rate limits. */
  account: string;
}

/** Sends calls to one GitHub. Throws only `Unavailable`: any definite answer is the caller's to judge. */
export class Transport {
  readonly restUrl: string;
  readonly graphqlUrl: string;
  private readonly etags = new EtagCache();
  private readonly limits = new RateLimits();

  constructor(apiUrl: string) {
    this.restUrl = apiUrl.replace(/\/+$/, "");
    this.graphqlUrl = `${this.restUrl.replace(/\/api\/v3$/, "/api")}/graphql`;
  }

  async send(call: Call, bearer: Bearer): Promise<Reply> {
    if (new URL(call.url).origin !== new URL(this.restUrl).origin) {
      throw new Unavailable(
        `GitHub pointed to ${new URL(call.url).origin}, where the credential is not sent. Check GITHUB_API_URL.`,
      );
    }
    for (const delay of call.isRead ? READ_RETRY_DELAYS_MS : []) {
      try {
        return await this.sendOnce(call, bearer);
      } catch (error) {
        if (!isWorthRetrying(error)) throw error;
        await sleep(delay);
      }
    }
    return this.sendOnce(call, bearer);
  }

  /** Where a redirect leads. A repository's address is taken to be under the configured one, as a proxy needs. */
  movedTo(reply: Reply, from: string): string | null {
    const location = redirectOf(reply, from);
    if (!location || location.startsWith(`${this.restUrl}/`)) return location;
    const { pathname, search } = new URL(location);
    const start = pathname.search(/\/(repos|repositories)\//);
    return start < 0 ? location : this.restUrl + pathname.slice(start) + search;
  }

  private async sendOnce(call: Call, { token, account }: Bearer): Promise<Reply> {
    const resource = call.url === this.graphqlUrl ? "graphql" : "core";
    this.limits.check(account, resource);
    const known = call.method === "GET" ? this.etags.get(call.url) : undefined;
    const reply = await exchange(call, {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(known && { "if-none-match": known.etag }),
    });
    this.limits.record(account, resource, reply);
    if (reply.status >= 500) {
      throw new Unavailable(`GitHub answered ${reply.status} to ${describeCall(call)}.`);
    }
    if (reply.status === 304 && known) {
      if (!reply.headers.has("link") && known.link) reply.headers.set("link", known.link);
      return { ...reply, status: 200, text: known.text };
    }
    if (call.method === "GET" && reply.status === 200) this.etags.keep(call.url, reply);
    return reply;
  }
}

export function describeCall({ method, url }: Call): string {
  return `${method} ${new URL(url).pathname}`;
}

class TimedOut extends Unavailable {}

function isWorthRetrying(error: unknown): boolean {
  return error instanceof Unavailable && error.retryAt === null && !(error instanceof TimedOut);
}

async function exchange(call: Call, headers: Record<string, string>): Promise<Reply> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetchOutbound(call.url, {
      method: call.method,
      headers: {
        accept: "application/vnd.github+json",
        "user-agent": "checkweigh",
        "x-github-api-version": API_VERSION,
        ...(call.body && { "content-type": "application/json" }),
        ...headers,
      },
      body: call.body && JSON.stringify(call.body),
      // On a 301, fetch would turn a write into a GET and report success.
      redirect: "manual",
      signal,
    });
    return { status: response.status, headers: new Headers(response.headers), text: await response.text() };
  } catch (error) {
    if (signal.aborted) {
      throw new TimedOut(`GitHub did not answer ${describeCall(call)} within ${TIMEOUT_MS / 1000} s.`);
    }
    // Only the cause is quoted: fetch's own message can repeat a malformed authorization header.
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause.message : "";
    throw new Unavailable(
      `Could not reach GitHub at ${new URL(call.url).origin}${cause && ` (${cause})`}. Check the network and GITHUB_API_URL.`,
    );
  }
}
