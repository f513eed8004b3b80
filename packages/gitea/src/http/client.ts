import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "@checkweigh/domain";
import { AccessLost, Unavailable } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import pLimit from "p-limit";
import { z } from "zod";
import { complaintOf, jsonOf, listOf, Refusal, ServerFault, type Reply } from "./reply";

export type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

const TIMEOUT = MINUTE;
/** A reading takes many calls, and a self-hosted server may be small. */
const READS_AT_ONCE = 8;
const READ_RETRY_DELAY_MS = 200;
/** Gitea's default cap. A server may be set to give fewer. */
const PAGE_SIZE = 50;
const MOST_PAGES = 2000;

const Limits = z.object({ max_response_items: z.int().positive() });

/** Calls one Gitea's API. Paths are under `/api/v1`. Every call may throw `Unavailable`, `Refused` or `AccessLost`. */
export class Client {
  /** The server's root, with no slash at its end. */
  readonly url: string;
  private readonly inTurn = pLimit(READS_AT_ONCE);
  private pageSize: number | undefined;

  constructor(
    url: string,
    private readonly currentToken: () => string | null,
  ) {
    this.url = url.replace(/\/+$/, "");
  }

  get token(): string {
    const token = this.currentToken();
    if (token) return token;
    throw new AccessLost("Checkweigh has no token for Gitea. Set GITEA_TOKEN, or give one in Settings.");
  }

  async get<T>(path: string, shape: z.ZodType<T>): Promise<T> {
    return jsonOf(accepted(await this.send("GET", path)), shape);
  }

  /** Every page of a list. */
  async list<T>(path: string, entry: z.ZodType<T>): Promise<T[]> {
    const all: T[] = [];
    for await (const page of this.pages(path, listOf(entry))) all.push(...page);
    return all;
  }

  /**
   * `Link` is often missing, some totals count only their own page, and a page that Gitea filters may be short. So a
   * list ends with a short page beyond which the total promises nothing.
   */
  async *pages<T>(
    path: string,
    shape: z.ZodType<T[]>,
    read = async (page: string) => accepted(await this.send("GET", page)),
  ): AsyncGenerator<T[]> {
    const size = (this.pageSize ??= Math.min(
      PAGE_SIZE,
      (await this.get("/settings/api", Limits)).max_response_items,
    ));
    for (let page = 1; ; page++) {
      const reply = await read(`${path}${path.includes("?") ? "&" : "?"}limit=${size}&page=${page}`);
      const entries = jsonOf(reply, shape);
      yield entries;
      const total = Number(reply.headers.get("x-total-count")) || 0;
      // More than was asked for means that the list is not paged.
      if (entries.length > size || (entries.length < size && page * size >= total)) return;
      if (page === MOST_PAGES) throw new Unavailable(`Gitea's answers to ${reply.call} do not end.`);
    }
  }

  async write<T>(method: Method, path: string, body: object | undefined, shape: z.ZodType<T>): Promise<T> {
    return jsonOf(accepted(await this.send(method, path, body)), shape);
  }

  /** Any definite answer but a rejected token is the caller's to judge. Only a read is ever sent again. */
  async send(method: Method, path: string, body?: object): Promise<Reply> {
    if (method !== "GET") return this.exchange(method, path, body);
    return this.inTurn(() =>
      this.exchange(method, path).catch(async (error: unknown) => {
        if (!(error instanceof Unavailable) || error.retryAt || error instanceof TimedOut) throw error;
        await sleep(READ_RETRY_DELAY_MS);
        return this.exchange(method, path);
      }),
    );
  }

  /** For a body that is too large to hold. */
  open(method: Method, path: string, signal: AbortSignal, body?: object): Promise<Response> {
    return fetchOutbound(`${this.url}/api/v1${path}`, {
      method,
      headers: {
        authorization: `token ${this.token}`,
        "user-agent": "checkweigh",
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      // Following a redirect would turn a write into a read that succeeds.
      redirect: "manual",
      signal,
    });
  }

  private async exchange(method: Method, path: string, body?: object): Promise<Reply> {
    const call = `${method} ${path.split("?")[0]}`;
    const signal = AbortSignal.timeout(TIMEOUT);
    let reply: Reply;
    try {
      const response = await this.open(method, path, signal, body);
      const { status, headers } = response;
      reply = { call, status, headers, body: Buffer.from(await response.arrayBuffer()) };
    } catch (error) {
      if (error instanceof AccessLost) throw error;
      if (signal.aborted) throw new TimedOut(`Gitea did not answer ${call} within a minute.`);
      // The error's own message can quote the token.
      const { cause } = error as { cause?: { message?: string } };
      throw new Unavailable(
        `Could not reach Gitea at ${this.url}${cause?.message ? ` (${cause.message})` : ""}. Check that it runs, and GITEA_URL.`,
      );
    }
    return definite(reply);
  }
}

class TimedOut extends Unavailable {}

function definite(reply: Reply): Reply {
  const { status, call, headers } = reply;
  if (status === 401)
    throw new AccessLost(`Gitea rejected the token: ${complaintOf(reply)}. Give Checkweigh a new one.`);
  if (status === 500) throw new ServerFault(`Gitea failed at ${call}: ${complaintOf(reply)}.`);
  if (status > 500 || status === 408) throw new Unavailable(`Gitea answered ${status} to ${call}.`);
  if (status !== 429) return reply;
  // Gitea has no rate limits, but a proxy before it may.
  const asked = Math.min(Number(headers.get("retry-after")) * SECOND, 60 * MINUTE);
  const retryAt = new Date(Date.now() + (asked > 0 ? asked : MINUTE)).toISOString();
  throw new Unavailable("Gitea asks for fewer calls.", retryAt, !(asked > 0));
}

export function isRedirect({ status }: Reply): boolean {
  return status >= 300 && status < 400;
}

export function accepted(reply: Reply): Reply {
  if (reply.status < 300) return reply;
  if (!isRedirect(reply)) throw new Refusal(reply);
  throw new Unavailable(`${reply.call} was redirected. Check that GITEA_URL is the server's own address.`);
}
