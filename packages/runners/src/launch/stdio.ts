import { closeSync, constants, openSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { execa } from "execa";

// Files and real pipes are used throughout. Node would give the program sockets, and Linux cannot open those as
// `/dev/stdin` or `/dev/stderr`, as many scripts do.

export interface Input {
  descriptor: number;
  close(): void;
}

/** Opened once for all attempts to start a program, so that what one did not read is there for the next. */
export async function openInput(folder: string, input: string | Readable): Promise<Input> {
  const path = join(folder, "stdin");
  await rm(path, { force: true });
  let writer: Socket | undefined;
  if (typeof input === "string") await writeFile(path, input);
  else {
    await execa("mkfifo", [path]);
    // Opening a pipe only for writing would wait for a reader.
    writer = new Socket({ fd: openSync(path, constants.O_RDWR), readable: false });
    input.pipe(writer.on("error", () => undefined));
  }
  const descriptor = openSync(path, "r");
  return {
    descriptor,
    close() {
      writer?.destroy();
      closeSync(descriptor);
    },
  };
}

export interface Output {
  /** The program's ends. */
  descriptors: { stdout: number; stderr: number };
  stdout: Socket;
  stderr: Socket;
  /** Closes our copies of the program's ends, once it has its own. */
  handOver(): void;
}

export async function openOutput(folder: string): Promise<Output> {
  const paths = { stdout: join(folder, "stdout"), stderr: join(folder, "stderr") };
  await Promise.all(Object.values(paths).map((path) => rm(path, { force: true })));
  await execa("mkfifo", [paths.stdout, paths.stderr]);
  const reader = (path: string) =>
    new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  const [stdout, stderr] = [reader(paths.stdout), reader(paths.stderr)];
  const descriptors = { stdout: openSync(paths.stdout, "w"), stderr: openSync(paths.stderr, "w") };
  return {
    descriptors,
    stdout,
    stderr,
    handOver: () => Object.values(descriptors).forEach((fd) => closeSync(fd)),
  };
}
