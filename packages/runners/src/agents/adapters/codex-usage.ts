import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { readUntrusted } from "../../launch/untrusted-file";
import { parseJson } from "../../output/result";
import type { Report } from "../adapter";
import { Count } from "../fields";

/** Counts for the whole session. Cached tokens are part of `input_tokens`. */
export const SessionUsage = z.object({
  input_tokens: Count,
  cached_input_tokens: Count,
  output_tokens: Count,
});

const TokenCount = z.object({ payload: z.object({ info: z.object({ total_token_usage: SessionUsage }) }) });
const TurnContext = z.object({ payload: z.object({ model: z.string() }) });
const END_BYTES = 512 * 1024;

export function countSession(usage: z.infer<typeof SessionUsage>, model: string, { meter }: Report): void {
  const tokens = {
    input: meter.share("input", Math.max(usage.input_tokens - usage.cached_input_tokens, 0)),
    cacheRead: meter.share("cacheRead", usage.cached_input_tokens),
    output: meter.share("output", usage.output_tokens),
    cacheWrite: 0,
  };
  meter.count("session", { tokens, model });
}

/** Codex prints usage only when a turn succeeds, but writes it to its session file after every reply. */
export async function pollRollout(sessionsFolder: string, report: Report): Promise<void> {
  const path = report.session && (await findFile(sessionsFolder, `${report.session}.jsonl`, 3));
  const file = path ? await readUntrusted(path, END_BYTES, "end") : null;
  if (file?.status !== "read") return;
  const lines = file.text.split("\n");
  const last = <T>(marker: string, shape: z.ZodType<T>) =>
    lines
      .flatMap((line) => (line.includes(marker) ? (shape.safeParse(parseJson(line)).data ?? []) : []))
      .at(-1);
  const usage = last('"token_count"', TokenCount)?.payload.info.total_token_usage;
  if (usage) countSession(usage, last('"turn_context"', TurnContext)?.payload.model ?? "", report);
}

/** Session files are sorted into folders by year, month and day. */
async function findFile(folder: string, ending: string, depth: number): Promise<string | null> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    if (entry.name.endsWith(ending)) return path;
    const found = entry.isDirectory() && depth > 0 && (await findFile(path, ending, depth - 1));
    if (found) return found;
  }
  return null;
}
