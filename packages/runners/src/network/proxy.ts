import { once } from "node:events";
import {
  createServer,
  request as plainRequest,
  type IncomingMessage,
  type RequestOptions,
  type ServerResponse,
} from "node:http";
import { request as secureRequest } from "node:https";
import { connect, isIP, type LookupFunction } from "node:net";
import { join } from "node:path";
import { pipeline, type Duplex } from "node:stream";
import type { Gateway } from "../gateway/gateway";
import { addressesFor, type Destinations } from "./destinations";
import { listenInFolder } from "./listen";

export interface Proxy {
  socket: string;
  /** As `host:port`. */
  refused: string[];
  close(): Promise<void>;
}

const SOCKET = "proxy.sock";
const MOST_CONNECTIONS = 256;
const MOST_REFUSALS_TOLD = 20;

/** One sealed program's only way out. It listens in `folder`, which no sandbox can see. */
export async function startProxy(
  folder: string,
  destinations: Destinations,
  gateway: Gateway | undefined,
  onRefusal: (text: string) => void,
): Promise<Proxy> {
  const refused: string[] = [];

  /** A lookup that gives only addresses which were checked; or why the host is refused. */
  async function admit({ hostname }: URL, port: number): Promise<LookupFunction | string> {
    const found = await addressesFor(destinations, hostname, port);
    if (Array.isArray(found))
      return (_name, _options, done) =>
        done(
          null,
          found.map((address) => ({ address, family: isIP(address) })),
        );
    const host = `${hostname}:${port}`;
    const text = `The sandbox refused ${host}: ${found.refusal}.`;
    if (!refused.includes(host) && refused.length < MOST_REFUSALS_TOLD) {
      refused.push(host);
      onRefusal(text);
    }
    return text;
  }

  async function tunnel({ url = "" }: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    const target = new URL(`http://${url}`);
    const port = Number(target.port || 80);
    const lookup = await admit(target, port);
    if (typeof lookup === "string") return void client.end(`HTTP/1.1 403 Forbidden\r\n\r\n${lookup}\n`);
    const server = connect({
      host: target.hostname.replace(/^\[|\]$/g, ""),
      port,
      lookup,
      autoSelectFamily: true,
    });
    client.on("close", () => server.destroy());
    await once(server, "connect");
    client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    server.write(head);
    pipeline(client, server, client, () => undefined);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (gateway?.(request, response)) return;
    const target = new URL(request.url ?? "");
    const lookup = await admit(target, Number(target.port || (target.protocol === "https:" ? 443 : 80)));
    if (typeof lookup === "string") return void response.writeHead(403).end(`${lookup}\n`);
    return relay(request, response, target, lookup);
  }

  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    answer(request, response).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(502).end(),
    );
  });
  server.maxConnections = MOST_CONNECTIONS;
  server.on("connect", (request: IncomingMessage, client: Duplex, head: Buffer) => {
    client.on("error", () => client.destroy());
    tunnel(request, client, head).catch(() => client.end("HTTP/1.1 502 Bad Gateway\r\n\r\n"));
  });

  return { socket: join(folder, SOCKET), refused, close: await listenInFolder(server, folder, SOCKET) };
}

async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  target: URL,
  lookup: LookupFunction,
): Promise<void> {
  const send = target.protocol === "https:" ? secureRequest : plainRequest;
  const headers = { ...request.headers, host: target.host };
  // With no agent there is no pool, from which another program's connection could be taken.
  const onward = send(target, {
    lookup,
    method: request.method,
    headers,
    agent: false,
    autoSelectFamily: true,
  } as RequestOptions);
  response.on("close", () => onward.destroy());
  pipeline(request, onward, () => undefined);
  const [reply] = (await once(onward, "response")) as [IncomingMessage];
  pipeline(reply, response.writeHead(reply.statusCode ?? 502, reply.headers), () => undefined);
}
