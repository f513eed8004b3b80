import { PassThrough } from "node:stream";
import {
  client,
  PROTOCOL_VERSION,
  RequestError,
  type AnyMessage,
  type ClientContext,
  type NewSessionRequest,
  type PromptResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import { messageOf } from "@checkweigh/engine";
import { z } from "zod";
import { isRecord } from "../../output/result";
import { mayUseShell, type Failure, type Following, type Job, type Report } from "../adapter";
import { Count } from "../fields";
import { Updates } from "./updates";

type Turn = Job & { prompt: string; undercounts?: boolean };

const AUTH_REQUIRED = -32_000;
/** Some agents stay alive when their input closes. */
const TIME_TO_EXIT_MS = 1000;

const Counted = z.object({
  usage: z.object({ inputTokens: Count, outputTokens: Count, thoughtTokens: Count, totalTokens: Count }),
});

/** One prompt, in one session. The agent is offered no `fs` and no `terminal`, which would run in the worker. */
export function converse(turn: Turn, report: Report): Following {
  const input = new PassThrough();
  const heard = new TransformStream<AnyMessage, AnyMessage>();
  const hearing = heard.writable.getWriter();
  const writable = new WritableStream<AnyMessage>({
    write: (message) => void (input.writableEnded || input.write(`${JSON.stringify(message)}\n`)),
  });
  const updates = new Updates(report);
  let hasExited = false;
  let timer: NodeJS.Timeout | undefined;

  const over = client({ name: "checkweigh" })
    .onRequest("session/request_permission", ({ params }) => {
      updates.announce(params.toolCall);
      return decide(turn, params);
    })
    .onNotification("session/update", ({ params }) => updates.take(params.update))
    .connectWith({ readable: heard.readable, writable }, (agent) => takeTurn(agent, turn, updates, report))
    .catch((error: unknown) => {
      // If the agent has exited, how it did says more than the closed connection.
      if (!hasExited || error instanceof RequestError) report.failure ??= failureOf(error);
    })
    .finally(() => {
      updates.flush();
      input.end();
      timer = setTimeout(() => {
        report.hasOverstayed = true;
        report.stop();
      }, TIME_TO_EXIT_MS);
    });

  return {
    input,
    read: (event) => void (isRecord(event) && hearing.write(event as AnyMessage).catch(() => undefined)),
    async end() {
      hasExited = true;
      await hearing.close().catch(() => undefined);
      await over;
      clearTimeout(timer);
    },
  };
}

async function takeTurn(agent: ClientContext, turn: Turn, updates: Updates, report: Report): Promise<void> {
  const { protocolVersion, agentCapabilities } = await agent.request("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (protocolVersion !== PROTOCOL_VERSION)
    throw new Error(
      `It speaks version ${protocolVersion} of ACP, and Checkweigh version ${PROTOCOL_VERSION}.`,
    );
  const place: NewSessionRequest = {
    cwd: turn.request.place.path,
    mcpServers: turn.mcpServers.map((server) => ({
      ...server,
      env: Object.entries(server.env).map(([name, value]) => ({ name, value })),
    })),
  };
  const sessionId = turn.session ?? (await agent.request("session/new", place)).sessionId;
  if (turn.session) {
    await agent.request("session/load", { ...place, sessionId }).catch((error: unknown) => {
      throw new Error(`Session not found: ${failureOf(error).message}`);
    });
  }
  // Only a built-in agent has a folder in which its sessions last.
  if (agentCapabilities?.loadSession && turn.definition.kind !== "acp") report.session = sessionId;

  await updates.begin();
  const response = await agent.request("session/prompt", {
    sessionId,
    prompt: [{ type: "text", text: turn.prompt }],
  });
  await updates.settled();
  takeEnd(response, turn, updates, report);
}

function takeEnd(response: PromptResponse, { undercounts }: Turn, { usd }: Updates, report: Report): void {
  const usage = Counted.safeParse(response).data?.usage;
  const [input, output] = [usage?.inputTokens ?? 0, (usage?.outputTokens ?? 0) + (usage?.thoughtTokens ?? 0)];
  const cacheRead = Math.max((usage?.totalTokens ?? 0) - input - output, 0);
  if (usd > 0 || !undercounts)
    report.meter.count("turn", { tokens: { input, output, cacheRead, cacheWrite: 0 }, model: "", usd });
  report.hasReplied = true;
  report.completed = response.stopReason === "end_turn";
  if (!report.completed) report.failure ??= { message: `It ended its turn early (${response.stopReason}).` };
}

/** Nobody is there to ask. What a role may not do, the sandbox forbids as well. */
function decide(turn: Turn, { toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
  const kind = toolCall.kind ?? "other";
  const isRefused =
    kind === "execute"
      ? !mayUseShell(turn)
      : turn.request.readOnly && ["edit", "delete", "move"].includes(kind);
  const wanted = isRefused ? ["reject_once", "reject_always"] : ["allow_once", "allow_always"];
  const [option] = wanted.flatMap((one) => options.filter((offered) => offered.kind === one));
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof RequestError)) return { message: messageOf(error) };
  const details =
    isRecord(error.data) && typeof error.data.details === "string" ? ` ${error.data.details}` : "";
  const message = error.message + details;
  if (error.code === AUTH_REQUIRED || error.code === 401) return { message, status: "loginFailed" };
  return error.code === 429 ? { message, status: "usageLimit" } : { message };
}
