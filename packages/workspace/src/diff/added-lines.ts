import { setImmediate as yieldToOthers } from "node:timers/promises";
import { readable } from "../git/records";
import { tooLarge } from "../mirror/trees";

export interface AddedLines {
  path: string;
  lines: string[];
  /** Each line's number in the new file. */
  numbers: number[];
}

/** Each line costs memory, and a patch within its limit can unpack to a hundred million. */
const MOST_LINES = 1_000_000;
const LINES_AT_ONCE = 20_000;
const NEWLINE = 10;

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Reads a patch that has no context lines. */
export async function addedLines(patch: Buffer): Promise<AddedLines[]> {
  const files: AddedLines[] = [];
  let lineNumber: number | null = null;
  let added = 0;
  let read = 0;
  for (const line of linesOf(patch)) {
    if (++read % LINES_AT_ONCE === 0) await yieldToOthers();
    if (line.startsWith("diff --git ")) lineNumber = null;
    else if (line.startsWith("@@ ")) lineNumber = Number(line.match(/\+(\d+)/)?.[1]);
    else if (lineNumber === null) {
      if (line.startsWith("+++ ")) files.push({ path: pathIn(line.slice(4)), lines: [], numbers: [] });
    } else if (line.startsWith("+")) {
      if (++added > MOST_LINES) throw tooLarge("The changes add over 1,000,000 lines.");
      files.at(-1)?.lines.push(line.slice(1, line.endsWith("\r") ? -1 : undefined));
      files.at(-1)?.numbers.push(lineNumber++);
    }
  }
  return files.filter(({ lines }) => lines.length > 0);
}

function* linesOf(text: Buffer): Generator<string> {
  for (let start = 0; start < text.length;) {
    const found = text.indexOf(NEWLINE, start);
    const end = found < 0 ? text.length : found;
    yield text.toString("latin1", start, end);
    start = end + 1;
  }
}

/** Git quotes an odd name as C would, and ends one that holds a space with a tab. */
function pathIn(header: string): string {
  const name = header.replace(/\t$/, "");
  const unescape = (_match: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code);
  const path = name.startsWith('"') ? name.slice(1, -1).replace(/\\([0-7]{3}|.)/g, unescape) : name;
  return readable(path.slice("b/".length));
}
