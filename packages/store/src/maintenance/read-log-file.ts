import { Refused } from "@checkweigh/engine";
import { FILE_FORMAT, HashChain, Line } from "./log-file";

export interface Entry {
  number: number;
  line: Extract<Line, { kind: "event" | "blob" }>;
}

export function refusedAt(number: number, why: string): Refused {
  return new Refused(`Line ${number}: ${why} Nothing was imported.`);
}

/** An export's events and blobs. Throws at the first line that is not as it was written, or at a missing end. */
export async function* readLogFile(texts: AsyncIterable<string>): AsyncGenerator<Entry> {
  const chain = new HashChain();
  let number = 0;
  let previous: { number: number; kind: Line["kind"] } | undefined;
  for await (const raw of texts) {
    number += 1;
    // `trim` also takes a byte order mark and a carriage return.
    const text = raw.trim();
    if (text === "") continue;
    if (previous?.kind === "footer")
      throw refusedAt(number, "the file goes on after its footer. Import one export at a time.");
    const line = readLine(text, number, chain, previous === undefined);
    previous = { number, kind: line.kind };
    if (line.kind === "event" || line.kind === "blob") yield { number, line };
  }
  if (!previous) throw refusedAt(1, "the file is empty. Make one with `checkweigh export`.");
  if (previous.kind !== "footer")
    throw refusedAt(
      previous.number,
      "the file ends here with no footer, so it was cut short. Export or copy it again.",
    );
}

function readLine(text: string, number: number, chain: HashChain, isFirst: boolean): Line {
  const parsed = parseObject(text);
  if (isFirst && (parsed?.kind !== "header" || parsed.product !== "checkweigh")) {
    throw refusedAt(
      number,
      "this is not the header of an export. Give a file that `checkweigh export` wrote, as UTF-8.",
    );
  }
  if (!parsed)
    throw refusedAt(
      number,
      "this is not a whole JSON object, so the file was torn or edited. Export or copy it again.",
    );
  if (isFirst && parsed.format !== FILE_FORMAT) {
    throw refusedAt(
      number,
      `this version of Checkweigh reads only format ${FILE_FORMAT}. Upgrade to import this file.`,
    );
  }
  const { hash, ...content } = parsed;
  if (hash !== chain.next(content)) {
    throw refusedAt(
      number,
      "its hash does not match: it was changed, or a line before it is missing. Use the file as it was exported.",
    );
  }
  const fault = Line.safeParse(content).error?.issues[0];
  if (fault) throw refusedAt(number, `${fault.path.join(".")} is wrong (${fault.message}).`);
  // Zod's copy would have its keys in another order.
  return content as Line;
}

function parseObject(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}
