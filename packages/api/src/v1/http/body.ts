import { ApiError } from "./errors";

const MIB = 1024 * 1024;
export const MAX_BODY_BYTES = MIB;
/** A line of an export holds a whole patch. */
export const MAX_LINE_LENGTH = 128 * MIB;

/** Never cancels the body: that closes the socket, and the sender would not learn why. */
async function* chunksOf({ body }: Request): AsyncGenerator<Uint8Array> {
  const reader: ReadableStreamDefaultReader<Uint8Array> | undefined = body?.getReader();
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new ApiError("badRequest", "The upload broke off. Send it again.");
    });
    if (done) return;
    yield value;
  }
}

export async function readText(request: Request): Promise<string> {
  const tooLarge = new ApiError("tooLarge", `The body is over ${MAX_BODY_BYTES / MIB} MiB. Send less.`);
  if (Number(request.headers.get("content-length")) > MAX_BODY_BYTES) throw tooLarge;
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for await (const chunk of chunksOf(request)) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw tooLarge;
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

/** Ends a line at LF, CRLF or CR. Reads UTF-8, or the UTF-16 that PowerShell's `>` writes. */
export async function* readLines(request: Request, maxLength = MAX_LINE_LENGTH): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let pending = "";
  let number = 1;
  let endedInReturn = false;
  for await (const chunk of chunksOf(request)) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? "utf-16le" : chunk[0] === 0xfe ? "utf-16be" : "utf-8");
    const text = decoder.decode(chunk, { stream: true });
    if (text === "") continue;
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
  pending += decoder?.decode() ?? "";
  if (pending !== "") yield pending;
}
