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

const InputItem = z.object({
  type: z.string().default("message"),
  role: z.string().optional(),
  content: Text.catch(""),
  call_id: z.string().nullish(),
  output: Text.catch(""),
});

const Request = z.object({
  model: z.string(),
  stream: z.boolean().default(false),
  instructions: Text,
  tools: ToolNames,
  input: z.union([z.string(), z.array(InputItem)]),
});

interface OutputText {
  type: "output_text";
  text: string;
  annotations: [];
}

type Item = { id: string; status: "completed" } & (
  | { type: "message"; role: "assistant"; content: [OutputText] }
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "custom_tool_call"; call_id: string; name: string; input: string }
);

/** OpenAI's Responses API, as Codex speaks it. */
export const responses: Protocol = {
  name: "responses",

  read(body) {
    const { input, instructions, ...rest } = Request.parse(body);
    const entries: Entry[] = typeof input === "string" ? [{ from: "user", text: input }] : input.map(entryOf);
    return { ...rest, ...summarize([{ from: "system", text: instructions }, ...entries]) };
  },

  whole: (answer) => responseOf(answer),

  stream(answer) {
    const response = responseOf(answer);
    const frames = [
      { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
      ...response.output.flatMap(framesOf),
    ];
    return {
      frames: frames.map((frame, index) => ({ ...frame, sequence_number: index })),
      closing: [{ type: "response.completed", response, sequence_number: frames.length }],
    };
  },

  refuse(action) {
    if (action.kind === "fail") {
      const type = action.status < 500 ? "invalid_request_error" : "server_error";
      return {
        status: action.status,
        body: { error: { type, message: action.message, param: null, code: null } },
      };
    }
    const error = {
      type: "usage_limit_reached",
      message: "The usage limit has been reached.",
      plan_type: "plus",
      resets_at: epochSeconds(action.resetsAt),
    };
    return { status: 429, body: { error } };
  },
};

function entryOf({ type, role, content, call_id: id, output }: z.infer<typeof InputItem>): Entry {
  // This protocol has no flag for a failed tool: the failure is in the text.
  if (id && type.endsWith("_output")) return { from: "user", result: { id, text: output, isError: false } };
  if (id || role === "assistant") return { from: "model" };
  return { from: role === "user" ? "user" : "system", text: content };
}

function responseOf({ id, model, reply: { texts, end, usage } }: Answer) {
  const output = texts.map((text, index): Item => ({
    type: "message",
    id: `msg_${id}_${index}`,
    status: "completed",
    role: "assistant",
    content: [{ type: "output_text", text, annotations: [] }],
  }));
  if (end.kind === "call") {
    // A tool in a namespace, as an MCP server's is for Codex, is scripted as `namespace.name`.
    const [, namespace, name = end.tool] = /^(mcp__[^.]+)\.(.+)$/.exec(end.tool) ?? [];
    const shared = { status: "completed", call_id: id, name, ...(namespace && { namespace }) } as const;
    output.push(
      typeof end.params === "string"
        ? { ...shared, type: "custom_tool_call", id: `ctc_${id}`, input: end.params }
        : { ...shared, type: "function_call", id: `fc_${id}`, arguments: JSON.stringify(end.params) },
    );
  }
  const { inputTokens, outputTokens } = usage;
  return {
    id: `resp_${id}`,
    object: "response",
    status: "completed",
    model,
    output,
    usage: {
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      total_tokens: inputTokens + outputTokens,
    },
  };
}

function framesOf(item: Item, index: number): Frame[] {
  const { empty, filling } = partsOf(item);
  return [
    {
      type: "response.output_item.added",
      output_index: index,
      item: { ...item, ...empty, status: "in_progress" },
    },
    ...filling.map((frame) => ({ ...frame, item_id: item.id, output_index: index })),
    { type: "response.output_item.done", output_index: index, item },
  ];
}

function partsOf(item: Item): { empty: object; filling: Frame[] } {
  switch (item.type) {
    case "function_call":
      return {
        empty: { arguments: "" },
        filling: spell("function_call_arguments", "arguments", item.arguments),
      };
    case "custom_tool_call":
      return { empty: { input: "" }, filling: spell("custom_tool_call_input", "input", item.input) };
    case "message": {
      const [part] = item.content;
      const filling = [
        { type: "response.content_part.added", part: { ...part, text: "" } },
        ...spell("output_text", "text", part.text),
        { type: "response.content_part.done", part },
      ];
      return { empty: { content: [] }, filling: filling.map((frame) => ({ ...frame, content_index: 0 })) };
    }
  }
}

function spell(event: string, field: string, text: string): Frame[] {
  return [
    ...deltas(text).map((delta) => ({ type: `response.${event}.delta`, delta })),
    { type: `response.${event}.done`, [field]: text },
  ];
}
