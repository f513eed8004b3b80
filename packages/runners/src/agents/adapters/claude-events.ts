import { z } from "zod";
import type { Failure, Report } from "../adapter";
import { fromEpoch } from "../failure";
import { Content, Count, Text, ToolInput } from "../fields";
import { countOf } from "../usage/prices";

const Tokens = z
  .object({
    input_tokens: Count,
    output_tokens: Count,
    cache_read_input_tokens: Count,
    cache_creation_input_tokens: Count,
  })
  .transform((usage) => ({
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
  }))
  .catch({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });

const Block = z.object({ type: Text, text: Text, name: Text, input: ToolInput.optional(), content: Content });
const Message = z.object({ id: Text, model: Text, usage: Tokens, content: z.array(Block).catch([]) });

const Result = z.object({
  type: z.literal("result"),
  subtype: Text,
  is_error: z.boolean().catch(true),
  result: Text,
  errors: z.array(Text).catch([]),
  api_error: Text,
  api_error_status: Count,
  structured_output: z.unknown().optional(),
  usage: Tokens,
  total_cost_usd: Count,
  permission_denials: z.array(z.object({ tool_name: Text, tool_input: ToolInput })).catch([]),
});

const Event = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("system"),
    subtype: Text,
    session_id: Text,
    attempt: Count,
    error_status: Count,
    mcp_servers: z.array(z.object({ name: Text, status: Text })).catch([]),
  }),
  z.object({ type: z.literal("assistant"), message: Message, error: Text }),
  z.object({ type: z.literal("user"), message: Message }),
  z.object({
    type: z.literal("stream_event"),
    event: z.object({ type: Text, message: Message.optional(), usage: Tokens }),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({
      status: Text,
      resetsAt: z.number().min(1).max(1e11).optional().catch(undefined),
    }),
  }),
  Result,
]);

export function readClaudeEvent(line: unknown, report: Report): void {
  const event = Event.safeParse(line).data;
  const { transcript, meter } = report;
  switch (event?.type) {
    case "system":
      if (event.subtype === "init") report.session = event.session_id;
      for (const { name } of event.mcp_servers.filter(({ status }) => status === "failed"))
        transcript.add("notice", `The MCP server ${name} did not start, so the agent works without it.`);
      if (event.subtype === "api_retry") readRetry(event, report);
      return;
    case "stream_event": {
      // Only the stream has a reply's final count of output tokens.
      const { type, message, usage } = event.event;
      if (message) meter.count(message.id, { tokens: message.usage, model: message.model });
      if (type === "message_delta") meter.countLatest(usage);
      return;
    }
    case "assistant":
      if (event.error) return;
      // A reply after a result belongs to a further turn.
      report.completed = false;
      meter.count(event.message.id, { tokens: event.message.usage, model: event.message.model });
      for (const block of event.message.content) {
        if (block.type === "text") transcript.add("message", (report.text = block.text));
        if (block.type === "tool_use") transcript.add("toolCall", block.input ?? "{}", block.name);
      }
      return;
    case "user":
      for (const block of event.message.content) transcript.add("toolResult", block.content);
      return;
    case "rate_limit_event": {
      const { status, resetsAt } = event.rate_limit_info;
      if (status === "rejected" && resetsAt) report.resetsAt = fromEpoch(resetsAt);
      return;
    }
    case "result":
      return readResult(event, report);
    case undefined:
      return;
  }
}

/** The CLI retries a refused login for minutes. Two tries leave it room to refresh a token. */
function readRetry(
  { attempt, error_status }: { attempt: number; error_status: number },
  report: Report,
): void {
  report.transcript.add("notice", `The model request failed (${error_status || "no reply"}). Trying again.`);
  if (error_status !== 401 || attempt < 3) return;
  report.failure = { status: "loginFailed", message: "The provider answered 401." };
  report.stop();
}

function readResult(event: z.infer<typeof Result>, report: Report): void {
  // A run that never reached the model reports zero, whatever its session has cost.
  if (event.total_cost_usd > 0) {
    report.meter.close({
      tokens: countOf(event.usage),
      usd: report.meter.share("usd", event.total_cost_usd),
    });
  }
  for (const { tool_name, tool_input } of event.permission_denials)
    report.transcript.add(
      "notice",
      `Claude Code refused itself a call of ${tool_name}: ${tool_input.slice(0, 200)}`,
    );
  report.completed = true;
  report.result = event.structured_output;
  // The work is done even if no valid result came with it: the engine judges that.
  if (!event.is_error || event.subtype === "error_max_structured_output_retries") return;
  report.failure = {
    message: event.result || event.errors.join("\n") || event.subtype,
    status: statusOf(event),
  };
}

function statusOf({ subtype, api_error, api_error_status }: z.infer<typeof Result>): Failure["status"] {
  if (subtype === "error_max_budget_usd") return "overBudget";
  if (api_error_status === 401 || api_error === "no_credential") return "loginFailed";
  return api_error_status === 429 || api_error === "usage_limit_reached" ? "usageLimit" : undefined;
}
