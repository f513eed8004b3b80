import type { Readable } from "node:stream";
import { z } from "zod";
import { Count, Text } from "../agents/fields";
import type { Reply } from "../agents/usage/meter";
import type { Tokens } from "../agents/usage/prices";
import { onLines } from "../output/lines";
import { parseJson } from "../output/result";

const Cached = z.object({ cached_tokens: Count }).catch({ cached_tokens: 0 });

/** Anthropic counts cached tokens beside the input, and OpenAI's two APIs within it. */
const Usage = z
  .object({
    input_tokens: Count,
    output_tokens: Count,
    cache_read_input_tokens: Count,
    cache_creation_input_tokens: Count,
    input_tokens_details: Cached,
    prompt_tokens: Count,
    completion_tokens: Count,
    prompt_tokens_details: Cached,
  })
  .transform((usage): Tokens => {
    const within = usage.input_tokens_details.cached_tokens + usage.prompt_tokens_details.cached_tokens;
    return {
      input: Math.max(usage.input_tokens + usage.prompt_tokens - within, 0),
      output: usage.output_tokens + usage.completion_tokens,
      cacheRead: usage.cache_read_input_tokens + within,
      cacheWrite: usage.cache_creation_input_tokens,
    };
  });

const GeminiUsage = z
  .object({
    promptTokenCount: Count,
    cachedContentTokenCount: Count,
    candidatesTokenCount: Count,
    thoughtsTokenCount: Count,
  })
  .transform((usage): Tokens => ({
    input: Math.max(usage.promptTokenCount - usage.cachedContentTokenCount, 0),
    output: usage.candidatesTokenCount + usage.thoughtsTokenCount,
    cacheRead: usage.cachedContentTokenCount,
    cacheWrite: 0,
  }));

const Plain = z
  .object({ usage: Usage, model: Text })
  .transform(({ usage, model }) => ({ tokens: usage, model }));

const Counted = z.union([
  Plain,
  z.object({ message: Plain }).transform(({ message }) => message),
  z.object({ response: Plain }).transform(({ response }) => response),
  z
    .object({ usageMetadata: GeminiUsage, modelVersion: Text })
    .transform(({ usageMetadata, modelVersion }) => ({ tokens: usageMetadata, model: modelVersion })),
]);

const LONGEST_WHOLE_REPLY = 8 * 2 ** 20;
const BYTES_IN_A_TOKEN = 4;

/**
 * Reports a model's reply as it passes, each time that it gives counts. A reply that never does, as one that is cut
 * off, is estimated from the request's size and the number of its events.
 */
export async function countReply(
  body: Readable,
  { isStream, requestBytes }: { isStream: boolean; requestBytes: number },
  count: (reply: Reply) => void,
): Promise<void> {
  let [isCounted, events, whole] = [false, 0, ""];
  const read = (text: string) => {
    const reply = text.includes('"usage') ? Counted.safeParse(parseJson(text)).data : undefined;
    if (reply) count(reply);
    isCounted ||= reply !== undefined;
  };
  await onLines(body, (lines) => {
    if (!isStream) return void (whole = (whole + lines.join("")).slice(0, LONGEST_WHOLE_REPLY));
    for (const line of lines.filter((one) => one.startsWith("data:"))) {
      events++;
      read(line.slice("data:".length));
    }
  });
  read(whole);
  if (isCounted) return;
  const input = Math.ceil(requestBytes / BYTES_IN_A_TOKEN);
  count({ tokens: { input, output: events, cacheRead: 0, cacheWrite: 0 }, model: "" });
}
