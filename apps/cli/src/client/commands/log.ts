import { createWriteStream } from "node:fs";
import { open, rename, rm, stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../files/read-text";
import type { Server } from "../server/server";
import { counted } from "../terminal/text";
import { chosenItem, type Context } from "./context";

interface Counts {
  events: number;
  blobs: number;
}

const FOOTER = /\n\{"kind":"footer","events":(\d+),"blobs":(\d+),.*\}\n$/;
const FOOTER_BYTES = 300;

export async function rebuild({ server, show }: Context): Promise<void> {
  const reply = await server.call<{ events: number }>("POST", "/rebuild");
  show(reply, () => [`Rebuilt every projection from ${counted(reply.events, "event")}.`]);
}

export async function forget(context: Context): Promise<void> {
  const { name, path } = await chosenItem(context);
  context.show(await context.server.call("DELETE", path), () => [
    `Deleted the events, patches and transcripts of ${name}.`,
  ]);
}

export async function exportLog({ server, args: [file = "-"], show }: Context): Promise<void> {
  const counts = { events: 0, blobs: 0 };
  try {
    if (file === "-") return await pipeline(download(server, counts), process.stdout, { end: false });
    await save(download(server, counts), file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
    throw asInputError(error, file, "written");
  }
  show({ file, ...counts }, () => [`Exported ${summaryOf(counts)} to ${file}.`]);
}

/** Throws unless the export ends in its footer, whose counts it fills in. */
async function* download(server: Server, counts: Counts): AsyncGenerator<Buffer> {
  const response = await server.open("GET", "/export");
  let tail = "";
  try {
    for await (const chunk of response as AsyncIterable<Buffer>) {
      tail = (tail + chunk.subarray(-FOOTER_BYTES).toString("latin1")).slice(-FOOTER_BYTES);
      yield chunk;
    }
  } catch {
    throw server.brokeOff();
  }
  const [, events, blobs] = FOOTER.exec(tail) ?? [];
  if (!events) throw server.brokeOff();
  Object.assign(counts, { events: Number(events), blobs: Number(blobs) });
}

/** An earlier export of the same name is replaced only by a whole one. A pipe or a device is written in place. */
async function save(chunks: AsyncIterable<Buffer>, file: string): Promise<void> {
  if ((await stat(file).catch(() => null))?.isFile() === false)
    return pipeline(chunks, createWriteStream(file));
  const partial = `${file}.${process.pid}.partial`;
  const handle = await open(partial, "wx", 0o600);
  try {
    await pipeline(chunks, handle.createWriteStream({ flush: true }));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

export async function importLog({ server, args: [file = ""], show }: Context): Promise<void> {
  const upload = file === "-" ? process.stdin : await openToRead(file);
  const counts = await server.call<Counts>("POST", "/import", { upload }).finally(() => upload.destroy());
  show(counts, () => [`Imported ${summaryOf(counts)}.`]);
}

async function openToRead(file: string): Promise<Readable> {
  try {
    if ((await stat(file)).isDirectory()) throw new InputError(file, null, "This is a folder. Name a file.");
    return (await open(file)).createReadStream();
  } catch (error) {
    throw asInputError(error, file, "read");
  }
}

function asInputError(error: unknown, file: string, done: string): unknown {
  const { syscall, message } = error as NodeJS.ErrnoException;
  return syscall
    ? new InputError(file, null, `It cannot be ${done}: ${message.replace(/^\w+: |,.*/gs, "")}.`)
    : error;
}

function summaryOf({ events, blobs }: Counts): string {
  return `${counted(events, "event")} and ${counted(blobs, "blob")}`;
}
