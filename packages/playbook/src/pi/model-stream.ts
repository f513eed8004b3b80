import { randomUUID } from "node:crypto";
import { deltas } from "../script/deltas";
import type { Reply } from "../script/player";
import { aborted, modelErrorOf, paramsObject } from "../session/run";

const free = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** No provider speaks this API, so nothing in the session can reach a real model through it. */
export const model = {
  id: "playbook",
  name: "Playbook",
  api: "playbook",
  provider: "playbook",
  baseUrl: "",
  reasoning: false,
  input: ["text"],
  cost: free,
  contextWindow: 1_000_000,
  maxTokens: 100_000,
};

type Stream = AsyncIterable<object> & { result(): Promise<object> };

/** A reply as the stream of events that pi expects from a provider. */
export function streamOf(reply: Reply, signal: AbortSignal): Stream {
  const { texts, end, usage } = reply;
  const content: object[] = [];
  const { inputTokens: input, outputTokens: output } = usage;
  const message = {
    role: "assistant",
    content,
    api: model.api,
    provider: model.provider,
    model: model.id,
    usage: { ...free, input, output, totalTokens: input + output, cost: { ...free, total: 0 } },
    stopReason: end.kind === "call" ? "toolUse" : "stop",
    errorMessage: undefined as string | undefined,
    timestamp: Date.now(),
  };
  // pi hands events to extensions later, so each holds the message as it was then.
  const event = (type: string, fields: object = {}): object => ({
    type,
    contentIndex: content.length - 1,
    partial: structuredClone(message),
    ...fields,
  });

  async function* events(): AsyncGenerator<object> {
    yield event("start");
    for (const text of texts) {
      const block = { type: "text", text: "" };
      content.push(block);
      yield event("text_start");
      for (const delta of deltas(text)) {
        block.text += delta;
        yield event("text_delta", { delta });
      }
      yield event("text_end", { content: text });
    }
    if (end.kind === "call") {
      const toolCall = {
        type: "toolCall",
        id: randomUUID(),
        name: end.tool,
        arguments: paramsObject(end.params),
      };
      content.push(toolCall);
      yield event("toolcall_start");
      for (const delta of deltas(JSON.stringify(toolCall.arguments)))
        yield event("toolcall_delta", { delta });
      yield event("toolcall_end", { toolCall });
    }
    if (end.kind === "hang") await aborted(signal);
    const error = modelErrorOf(reply);
    if (end.kind !== "hang" && !error) return yield { type: "done", reason: message.stopReason, message };
    message.stopReason = error ? "error" : "aborted";
    message.errorMessage = error ? `${error.status} ${error.message}` : "The request was aborted.";
    yield { type: "error", reason: message.stopReason, error: message };
  }

  return { [Symbol.asyncIterator]: events, result: async () => message };
}
