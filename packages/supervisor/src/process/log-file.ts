import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** Appends to `path`, moving it to `path.1` at the limit, so the two hold at most about twice that. */
export function openLog(path: string, limitBytes = 10 * 1024 * 1024): (chunk: string | Buffer) => void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  let size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return (chunk) => {
    try {
      if (size >= limitBytes) {
        size = 0;
        renameSync(path, `${path}.1`);
      }
      appendFileSync(path, chunk, { mode: 0o600 });
      size += Buffer.byteLength(chunk);
    } catch {
      // A full disk loses log lines, not the service.
    }
  };
}
