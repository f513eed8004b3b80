import { randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type { Row } from "@checkweigh/supervisor";
import { z } from "zod";
import { UsageError } from "../usage-error";

// A backup is JSON Lines under gzip: a header, a line for each row, and the count of rows.
const FORMAT = "checkweigh-backup-1";
const HeaderLine = z.object({
  format: z.literal(FORMAT),
  secret: z.string(),
  migrations: z.array(z.string()),
});
const BodyLine = z.union([z.object({ table: z.string(), json: z.string() }), z.object({ rows: z.int() })]);

export type Header = Omit<z.infer<typeof HeaderLine>, "format">;

/** Replaces `path` only by a whole backup, with mode 600. Returns the count of rows. */
export async function writeBackup(path: string, header: Header, source: AsyncIterable<Row>): Promise<number> {
  let rows = 0;
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ format: FORMAT, ...header })}\n`;
    for await (const row of source) {
      rows++;
      yield `${JSON.stringify(row)}\n`;
    }
    yield `${JSON.stringify({ rows })}\n`;
  }
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  try {
    // Opened first: a stream that opens the file itself could create it after a failure's clean-up has run.
    const file = await open(draft, "wx", 0o600);
    await pipeline(lines, createGzip(), file.createWriteStream({ flush: true }));
    await rename(draft, path);
    return rows;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const { code, path: atFault } = error as NodeJS.ErrnoException;
    throw atFault
      ? new UsageError(`Cannot write ${path} (${code}). Name a file in a folder that you can write.`)
      : error;
  }
}

/** Reads the file to its end, so that a torn one is refused before anything is made from it. */
export async function checkBackup(path: string): Promise<Header> {
  const rows = readBackup(path);
  for (;;) {
    const next = await rows.next();
    if (next.done) return next.value;
  }
}

/** Yields the rows, and returns the header. Throws at the latest after the last row of a torn file. */
export async function* readBackup(path: string): AsyncGenerator<Row, Header> {
  const file = createReadStream(path);
  const input = file.pipe(createGunzip());
  file.on("error", (error) => input.destroy(error));
  let header: Header | undefined;
  let promised: number | undefined;
  let seen = 0;
  try {
    for await (const text of createInterface({ input })) {
      if (!header) {
        header = HeaderLine.parse(JSON.parse(text));
        continue;
      }
      const line = BodyLine.parse(JSON.parse(text));
      if ("rows" in line) promised = line.rows;
      else {
        seen++;
        yield line;
      }
    }
    if (!header || promised !== seen) throw new Error("Rows are missing.");
    return header;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw new UsageError(
      syscall
        ? `Cannot read ${path} (${code}). Check its name and who may read it.`
        : `${path} is not a whole Checkweigh backup: it is cut short, damaged or another kind of file. Copy it again.`,
    );
  } finally {
    file.destroy();
  }
}
