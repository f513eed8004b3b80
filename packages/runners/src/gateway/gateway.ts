import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline, Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { messageOf } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import type { Meter } from "../agents/usage/meter";
import { countReply } from "./reply-usage";
import type { Provider } from "./stand-ins";

export interface Watch {
  meter: Meter;
  /** Asked before each request to a model. */
  mayAsk(): boolean;
  /** Told how the provider answered each. */
  onAnswer(status: number, headers: Headers): void;
}

/** False if the request is for no provider. */
export type Gateway = (request: IncomingMessage, response: ServerResponse) => boolean;

// A key can do more, such as start a batch or read stored files, but that could not be metered.
const ASKS_A_MODEL =
  /^[\w/]*\/(messages|responses(\/compact)?|chat\/completions|models\/[\w.-]+:(streamG|g)enerateContent)$/;
const COSTS_NOTHING = /^[\w/]*\/(messages\/count_tokens|models(\/[\w-][\w.-]*(:countTokens)?)?)$/;

const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];
/** These describe one connection, or an encoding that `fetch` undoes. */
const NOT_PASSED_ON =
  /^(host|connection|keep-alive|expect|upgrade|content-length|(transfer|accept)-encoding|proxy-.*)$/;
const LARGEST_REQUEST = 64 * 2 ** 20;

/** Passes an agent's requests on to its providers. It puts the key in, meters each reply, and refuses at the cap. */
export function createGateway(
  providers: Provider[],
  watch: Watch,
): { gateway: Gateway; idle(): Promise<void> } {
  const underWay = new Set<Promise<unknown>>();
  const gateway: Gateway = (request, response) => {
    const [, id, path = "", query = ""] = /^\/(\w+)(\/[^?]*)?(\?.*)?$/.exec(request.url ?? "") ?? [];
    const provider = providers.find((one) => one.id === id);
    if (!provider) return false;
    const asksAModel = request.method === "POST" && ASKS_A_MODEL.test(path);
    const isFree = ["GET", "POST"].includes(request.method ?? "") && COSTS_NOTHING.test(path);
    if (!asksAModel && !isFree) refuse(response, 404, "Checkweigh passes on only requests to a model.");
    // Clients do not try again after a 400.
    else if (asksAModel && !watch.mayAsk()) refuse(response, 400, "This run has reached its cap.");
    else {
      const relaying = relay(request, response, provider, path + query, asksAModel ? watch : null)
        .catch((error: unknown) => {
          const cause = error instanceof Error ? (error.cause ?? error) : error;
          if (response.headersSent) response.destroy();
          else refuse(response, 502, `Checkweigh could not pass the request on: ${messageOf(cause)}`);
        })
        .finally(() => underWay.delete(relaying));
      underWay.add(relaying);
    }
    return true;
  };
  return { gateway, idle: async () => void (await Promise.all(underWay)) };
}

function refuse(response: ServerResponse, code: number, message: string): void {
  const body = { type: "error", error: { type: "invalid_request_error", code, message } };
  response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(body));
}

async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  { url, keys }: Provider,
  path: string,
  watch: Watch | null,
): Promise<void> {
  const hungUp = new AbortController();
  response.on("close", () => hungUp.abort());
  const body = await bodyOf(request);
  const headers = Object.entries(request.headers)
    .filter(([name]) => !NOT_PASSED_ON.test(name))
    .map(([name, value]): [string, string] => [
      name,
      swap(String(value), KEY_HEADERS.includes(name) ? Object.entries(keys) : []),
    ]);
  const reply = await fetchOutbound(url.replace(/\/+$/, "") + path, {
    method: request.method,
    headers,
    body: request.method === "POST" ? body : null,
    redirect: "manual",
    signal: hungUp.signal,
  });
  watch?.onAnswer(reply.status, reply.headers);
  const passedOn = [...reply.headers].filter(
    ([name]) => !NOT_PASSED_ON.test(name) && name !== "content-encoding",
  );
  response.writeHead(reply.status, Object.fromEntries(passedOn));
  if (!reply.ok || !reply.body) {
    // An error may quote the key that it refuses.
    const back = Object.entries(keys).map(([standIn, key]): [string, string] => [key, standIn]);
    return void response.end(swap(await reply.text(), back));
  }

  const stream = Readable.fromWeb(reply.body as ReadableStream);
  const isStream = reply.headers.get("content-type")?.includes("event-stream") ?? false;
  const id = randomUUID();
  const counted =
    watch && countReply(stream, { isStream, requestBytes: body.length }, (one) => watch.meter.count(id, one));
  pipeline(stream, response, () => undefined);
  await counted;
}

function swap(text: string, pairs: [string, string][]): string {
  return pairs.reduce((result, [from, to]) => result.replaceAll(from, () => to), text);
}

async function bodyOf(request: IncomingMessage): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LARGEST_REQUEST) throw new Error("It is larger than 64 MB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
