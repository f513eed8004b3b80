import { z } from "zod";
import { deltas } from "../script/deltas";
import {
  type Answer,
  type Entry,
  epochSeconds,
  type Frame,
  type Protocol,
  summarize,
  Text,
  ToolNames,
} from "./protocol";

const Block = z.object({
  type: z.string(),
  text: z.string().optional(),
  tool_use_id: z.string().optional(),
  content: Text.catch(""),
  is_error: z.boolean().optional(),
});

const Message = z.object({ role: z.string(), content: z.union([z.string(), z.array(Block)]) });

const Request = z.object({
  model: z.string(),
  stream: z.boolean().default(false),
  system: Text,
  tools: ToolNames,
  messages: z.array(Message),
});

const errorTypes: Record<number, string> = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

type Content =
  { type: "text"; text: string } | { type: "tool_use"; id: string; name: string; input: unknown };

/** Anthropic's Messages API, as Claude Code and pi speak it. */
export const messages: Protocol = {
  name: "messages",

  read(body) {
    const { messages, system, ...rest } = Request.parse(body);
    return { ...rest, ...summarize([{ from: "system", text: system }, ...messages.flatMap(entriesOf)]) };
  },

  whole: (answer) => messageOf(answer),

  stream(answer) {
    const { content, stop_reason, usage, ...message } = messageOf(answer);
    const start = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } };
    return {
      frames: [{ type: "message_start", message: start }, ...content.flatMap(framesOf)],
      closing: [
        { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
        { type: "message_stop" },
      ],
    };
  },

  refuse(action) {
    if (action.kind === "fail") return refusal(action.status, action.message);
    const headers = {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": String(epochSeconds(action.resetsAt)),
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    };
    return { ...refusal(429, "The usage limit has been reached."), headers };
  },
};

function refusal(status: number, message: string) {
  const type = errorTypes[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return { status, body: { type: "error", error: { type, message } } };
}

function entriesOf({ role, content }: z.infer<typeof Message>): Entry[] {
  if (role === "assistant") return [{ from: "model" }];
  const from = role === "user" ? "user" : "system";
  if (typeof content === "string") return [{ from, text: content }];
  return content.map(({ text, tool_use_id: id, content, is_error: isError = false }) =>
    id === undefined ? { from, text } : { from, result: { id, text: content, isError } },
  );
}

function messageOf({ id, model, reply: { texts, end, usage } }: Answer) {
  const content: Content[] = texts.map((text) => ({ type: "text", text }));
  if (end.kind === "call") {
    const input = typeof end.params === "string" ? { input: end.params } : end.params;
    content.push({ type: "tool_use", id, name: end.tool, input });
  }
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: end.kind === "call" ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: usage.inputTokens, output_tokens: usage.outputTokens },
  };
}

function framesOf(block: Content, index: number): Frame[] {
  const empty = block.type === "text" ? { ...block, text: "" } : { ...block, input: {} };
  const parts =
    block.type === "text"
      ? deltas(block.text).map((text) => ({ type: "text_delta", text }))
      : deltas(JSON.stringify(block.input)).map((json) => ({ type: "input_json_delta", partial_json: json }));
  return [
    { type: "content_block_start", index, content_block: empty },
    ...parts.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}
