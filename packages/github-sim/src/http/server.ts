import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { gunzipSync } from "node:zlib";
import { Refusal } from "../state/refusal";
import { refusalReply, type Incoming, type Reply } from "./exchange";

const HOST = "127.0.0.1";
const MAX_REQUEST_BYTES = 200_000_000;

type Answer = (incoming: Incoming) => Promise<Reply | null>;

export async function listen(port: number, answer: Answer): Promise<{ server: Server; origin: string }> {
  // Idle sockets are left to the client to close, so that it never reuses one that is closing.
  const server = createServer(
    { keepAliveTimeout: 0 },
    (request, response) => void serve(request, response, answer),
  );
  await once(server.listen(port, HOST), "listening").catch((error: unknown) => {
    throw new Error(`The GitHub simulator cannot listen on port ${port}. Free it or pick another.`, {
      cause: error,
    });
  });
  return { server, origin: `http://${HOST}:${(server.address() as AddressInfo).port}` };
}

export function jsonBody({ raw }: Incoming): unknown {
  try {
    return raw.length > 0 ? JSON.parse(new TextDecoder().decode(raw)) : {};
  } catch {
    throw new Refusal(400, "Problems parsing JSON");
  }
}

async function serve(request: IncomingMessage, response: ServerResponse, answer: Answer): Promise<void> {
  const reply = await read(request).then(answer).catch(errorReply);
  if (!reply) return void request.socket.destroy();
  const { status, headers, body } = reply;
  const isJson = body !== undefined && !Buffer.isBuffer(body);
  response.statusCode = status;
  if (isJson) response.setHeader("content-type", "application/json; charset=utf-8");
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
  response.end(isJson ? JSON.stringify(body) : body);
}

async function read(request: IncomingMessage): Promise<Incoming> {
  const { method = "GET", url = "/", headers } = request;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_REQUEST_BYTES)
      throw new Refusal(413, `A request may hold at most ${MAX_REQUEST_BYTES} bytes.`);
    chunks.push(chunk);
  }
  const sent = Buffer.concat(chunks);
  const raw =
    headers["content-encoding"] === "gzip" ? gunzipSync(sent, { maxOutputLength: MAX_REQUEST_BYTES }) : sent;
  return { method, url: new URL(`http://${HOST}${url}`), headers, raw };
}

function errorReply(error: unknown): Reply {
  if (error instanceof Refusal) return refusalReply(error);
  if (error instanceof URIError) return refusalReply(new Refusal(400, "The URL is not well encoded."));
  return refusalReply(
    new Refusal(500, `The simulator failed: ${error instanceof Error ? error.stack : String(error)}`),
  );
}
