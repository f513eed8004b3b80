import { constants } from "node:fs";
import { open, type FileHandle } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { inPinnedFolder } from "./pinned-folder";

export type UntrustedFile =
  { status: "read"; text: string } | { status: "absent" } | { status: "refused"; reason: string };

/**
 * Reads a file that an untrusted program wrote. We read outside the sandbox, so a link could lead to a key
 * and a FIFO could hang the worker. With `keep: "end"` a long file is cut rather than refused.
 */
export async function readUntrusted(
  path: string,
  limitBytes: number,
  keep: "whole" | "end" = "whole",
): Promise<UntrustedFile> {
  const notPlain = { status: "refused", reason: "is not a plain file" } as const;
  let file: FileHandle;
  try {
    file = await inPinnedFolder(path, (pinned) =>
      open(pinned, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK),
    );
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? { status: "absent" } : notPlain;
  }
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return notPlain;
    if (stats.size > limitBytes && keep === "whole") {
      return { status: "refused", reason: `is larger than ${limitBytes / 1024} KB` };
    }
    const length = Math.min(stats.size, limitBytes);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, stats.size - length);
    return { status: "read", text: legacyHookDecode(buffer.subarray(0, bytesRead), "utf-8") };
  } finally {
    await file.close();
  }
}
