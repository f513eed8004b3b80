import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { z } from "zod";
import { fail } from "../script/actions";
import { messageOf } from "../script/describe";
import type { Playbook } from "../script/playbook";
import { ValidationError } from "../script/playbook-error";
import { Player } from "../script/player";
import { scriptProblems } from "../script/validate";
import { gemini, GEMINI_ROUTE } from "./gemini";
import { messages } from "./messages";
import type { Answer, Protocol, Refusal } from "./protocol";
import { responses } from "./responses";
import { servedModel } from "./served-model";

const MAX_BODY_MIB = 32;

const protocols = new Map([
  ["POST /v1/messages", messages],
  ["POST /v1/responses", responses],
]);

export interface ModelRequest {
  protocol: "messages" | "responses" | "gemini";
  model: string;
  system: string;
  /** What the user last said. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The tool results sent since the model last spoke. */
  results: { id: string; text: string; isError: boolean }[];
  headers: IncomingHttpHeaders;
  body: unknown;
}

export interface ServeOptions {
  /** By default the system picks a free one. */
  port?: number;
  /** Receives a line for each action as it is played. */
  log?: (line: string) => void;
}

export interface PlaybookServer {
  /** `http://127.0.0.1:PORT`, with no path. */
  url: string;
  requests: readonly ModelRequest[];
  /** Throws if a run diverged, or if any action was never played. */
  assertConsumed(): void;
  close(): Promise<void>;
}

/** Serves a playbook on loopback as Anthropic's Messages API, OpenAI's Responses API and Google's Gemini API. */
export async function servePlaybook(script: Playbook, options: ServeOptions = {}): Promise<PlaybookServer> {
  const problems = scriptProblems(script);
  if (problems.length > 0) throw new ValidationError(problems);
  const player = new Player(script, options.log);
  const answer = servedModel(player);
  const requests: ModelRequest[] = [];

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const route = `${request.method} ${request.url?.split("?")[0]}`;
    const protocol = GEMINI_ROUTE.test(route) ? gemini : protocols.get(route);
    if (!protocol) {
      const message = `A playbook answers only ${[...protocols.keys()].join(", ")} and Gemini's generateContent.`;
      return sendJson(response, messages.refuse(fail({ status: 404, message })));
    }
    try {
      const body = await readJson(request);
      const { stream, ...conversation } = protocol.read(body, route);
      requests.push({ protocol: protocol.name, ...conversation, headers: request.headers, body });
      send(response, protocol, await answer({ stream, ...conversation }), stream);
    } catch (error) {
      const message = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      if (!player.signal.aborted)
        player.diverge("A request was malformed.", `a ${protocol.name} request`, message);
      // Clients do not retry a 400, so a diverged run ends at once.
      sendJson(response, protocol.refuse(fail({ status: 400, message })));
    }
  }

  const server = createServer((request, response) => void handle(request, response));
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    assertConsumed: () => player.assertConsumed(),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BODY_MIB * 2 ** 20) break;
    chunks.push(chunk);
  }
  request.resume();
  if (size > MAX_BODY_MIB * 2 ** 20) throw new Error(`The request is over ${MAX_BODY_MIB} MiB. Send less.`);
  return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
}

function send(response: ServerResponse, protocol: Protocol, answer: Answer, stream: boolean): void {
  const { end } = answer.reply;
  if (end.kind === "fail" || end.kind === "usageLimit") return sendJson(response, protocol.refuse(end));
  const hangs = end.kind === "hang";
  if (!stream) return hangs ? undefined : sendJson(response, { status: 200, body: protocol.whole(answer) });
  const { frames, closing } = protocol.stream(answer);
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
  for (const frame of hangs ? frames : [...frames, ...closing]) {
    response.write(`${frame.type ? `event: ${frame.type}\n` : ""}data: ${JSON.stringify(frame)}\n\n`);
  }
  if (!hangs) response.end();
}

function sendJson(response: ServerResponse, { status, headers, body }: Refusal): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
