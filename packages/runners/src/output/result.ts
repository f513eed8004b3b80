const DEEPEST_RESULT = 64;

/** Undefined if `text` is not JSON, or is nested too deeply to be handled safely. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return fitsDepth(value, DEEPEST_RESULT) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A result as the port has it: undefined if blank, and the text itself if it is not JSON. */
export function parseResult(text: string): unknown {
  return text.trim() === "" ? undefined : (parseJson(text) ?? text.trim());
}

/** The last JSON block of a message, or the message itself if it is one JSON object. Prose gives undefined. */
export function resultIn(message: string): unknown {
  const whole = parseJson(message.trim());
  if (isRecord(whole)) return whole;
  const block = fencedBlocks(message).findLast(
    ({ language, body }) => language === "json" || (language === "" && isRecord(parseJson(body))),
  );
  return block && parseResult(block.body);
}

function fencedBlocks(message: string): { language: string; body: string }[] {
  const blocks: { language: string; lines: string[] }[] = [];
  let open: string | null = null;
  for (const line of message.split(/\r?\n/)) {
    const [, fence, language = ""] = /^(`{3,}|~{3,}) *(\w*)$/.exec(line.trim()) ?? [];
    if (open === null && fence) {
      open = fence;
      blocks.push({ language: language.toLowerCase(), lines: [] });
    } else if (open !== null && fence?.startsWith(open) && !language) open = null;
    else if (open !== null) blocks.at(-1)?.lines.push(line);
  }
  return blocks.map(({ language, lines }) => ({ language, body: lines.join("\n") }));
}

function fitsDepth(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => fitsDepth(item, depth - 1));
}
