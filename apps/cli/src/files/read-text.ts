import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Bad input. Its message is one line that names the file, the line if there is one, and the cause. */
export class InputError extends Error {
  constructor(file: string, line: number | null, cause: string) {
    const place = `${file === "-" ? "standard input" : file}${line === null ? "" : `, line ${line}`}`;
    super(`${place}: ${cause}`.replace(/\p{Cc}+/gu, " "));
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EISDIR: "This is a folder. Name a file.",
  EACCES: "You have no permission to read it.",
};

/** Reads a file, or standard input for `-`, as UTF-8, or as UTF-16 if it has that BOM. Throws `InputError`. */
export async function readTextFile(file: string, maxBytes = 1024 * 1024): Promise<string> {
  const bytes = await readAtMost(file, maxBytes);
  if (bytes.length > maxBytes) {
    throw new InputError(file, null, `It is larger than the limit of ${maxBytes / 1024} KB.`);
  }
  const text = legacyHookDecode(bytes, "utf-8");
  const fault = text.search(isUtf8(bytes) ? /\0/ : /[\0\uFFFD]/);
  if (fault === -1) return text;
  const cause = text[fault] === "\0" ? "It holds a NUL byte, as binary files do" : "This is not UTF-8 text";
  throw new InputError(file, lineAt(text, fault), `${cause}. Save the file as UTF-8.`);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** Stops soon after the limit, so that an endless stream is refused too. */
async function readAtMost(file: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-"
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new InputError(file, null, CAUSES[code] ?? `It cannot be read: ${message}`);
  }
  return Buffer.concat(chunks);
}
