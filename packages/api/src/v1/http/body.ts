import { pipeline } from "node:stream";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { DecodeStream } from "encoding-sniffer";
import { readBody } from "../../http/read-body";
import { ApiError } from "./errors";

const MIB = 1024 * 1024;
export const MAX_BODY_BYTES = MIB;
/** A line of an export holds a whole patch. */
export const MAX_LINE_LENGTH = 128 * MIB;

/** The longest byte-order mark, which is all that the decoder need see before it starts. */
const MARK_BYTES = 3;

function brokeOff(): never {
  throw new ApiError("badRequest", "The upload broke off. Send it again.");
}

/** Never cancels the body: that closes the socket, and the sender would not learn why. */
async function* chunksOf({ body }: Request): AsyncGenerator<Uint8Array> {
  const reader: ReadableStreamDefaultReader<Uint8Array> | undefined = body?.getReader();
  while (reader) {
    const { done, value } = await reader.read().catch(brokeOff);
    if (done) return;
    yield value;
  }
}

export async function readText(request: Request): Promise<string> {
  const bytes = await readBody(request, MAX_BODY_BYTES).catch(brokeOff);
  if (!bytes) throw new ApiError("tooLarge", `The body is over ${MAX_BODY_BYTES / MIB} MiB. Send less.`);
  return legacyHookDecode(bytes, "utf-8");
}

/** Ends a line at LF, CRLF or CR. Reads UTF-8, or the UTF-16 that PowerShell's `>` writes. */
export async function* readLines(request: Request, maxLength = MAX_LINE_LENGTH): AsyncGenerator<string> {
  const decoder = new DecodeStream({ transportLayerEncodingLabel: "utf-8", maxBytes: MARK_BYTES });
  // A failure of the upload is thrown by the loop below, so the callback has nothing to do.
  const texts: AsyncIterable<string> = pipeline(chunksOf(request), decoder, () => {});
  let pending = "";
  let number = 1;
  let endedInReturn = false;
  for await (const text of texts) {
    const parts = text.slice(endedInReturn && text.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    endedInReturn = text.endsWith("\r");
    for (const [index, part] of parts.entries()) {
      pending += part;
      if (pending.length > maxLength)
        throw new ApiError(
          "tooLarge",
          `Line ${number} is over ${maxLength / MIB} MiB. Nothing was imported.`,
        );
      if (index === parts.length - 1) break;
      yield pending;
      pending = "";
      number += 1;
    }
  }
  if (pending !== "") yield pending;
}
