import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { Login } from "./login";

/** The server said no, or nothing: `status` is then null. */
export class CallFailed extends Error {
  constructor(
    message: string,
    readonly status: number | null,
    readonly code = "unavailable",
  ) {
    super(message);
  }

  /** 1 for a negative answer; 2 for bad input, or no answer. */
  get exitCode(): 1 | 2 {
    return this.status === 403 || this.status === 409 ? 1 : 2;
  }
}

/** Whether trying again may help. */
export function isPassing(error: unknown): boolean {
  return error instanceof CallFailed
    ? error.status === null || error.status >= 500
    : error instanceof Error && "code" in error;
}

interface Sending {
  body?: object;
  upload?: Readable;
  signal?: AbortSignal;
}

/** Over node:http, since `fetch` gives up on a reply after five minutes and a rebuild can take longer. */
export class Server {
  constructor(private readonly login: Login) {}

  async call<Reply>(method: string, path: string, sending: Sending = {}): Promise<Reply> {
    const response = await this.open(method, path, sending);
    return json(response).then(
      (reply) => reply as Reply,
      () => Promise.reject(response.complete ? this.stranger(response) : this.brokeOff()),
    );
  }

  /** Resolves once a successful reply begins. */
  async open(method: string, path: string, { body, upload, signal }: Sending = {}): Promise<IncomingMessage> {
    const { url, token } = this.login;
    const { request } = url.startsWith("https:") ? await import("node:https") : await import("node:http");
    const headers = {
      authorization: `Bearer ${token}`,
      "content-type": upload ? "application/x-ndjson" : "application/json",
    };
    const sent = request(`${url}/api/v1${path}`, { method, headers, signal });
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      sent.on("response", resolve).on("error", ({ code, message }: NodeJS.ErrnoException) => {
        reject(
          new CallFailed(
            `Checkweigh does not answer at ${url} (${code ?? message}). Start it, or check CHECKWEIGH_URL.`,
            null,
          ),
        );
      });
      if (upload) upload.on("error", (error) => sent.destroy(error)).pipe(sent);
      else sent.end(body && JSON.stringify(body));
    });
    if (response.statusCode === 200) return response;

    const reply = (await json(response).catch(() => null)) as {
      error?: { code?: string; message?: string };
    } | null;
    // A refusal can come before the upload ends.
    upload?.destroy();
    sent.destroy();
    const { code, message } = reply?.error ?? {};
    if (typeof message !== "string") throw this.stranger(response);
    const advice = `${url} does not accept this token. Set CHECKWEIGH_TOKEN to one of its API tokens.`;
    throw new CallFailed(code === "signedOut" ? advice : message, response.statusCode ?? null, code);
  }

  brokeOff(): CallFailed {
    return new CallFailed(`The reply from ${this.login.url} broke off. Try again.`, null);
  }

  private stranger({ statusCode, headers }: IncomingMessage): CallFailed {
    const redirect = headers.location ? `, to ${headers.location}` : "";
    return new CallFailed(
      `${this.login.url} did not answer as Checkweigh does (HTTP ${statusCode}${redirect}). Check CHECKWEIGH_URL.`,
      null,
    );
  }
}
