import { closeSync, constants, openSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { join } from "node:path";
import { execa } from "execa";

export interface Stdio {
  /** The program's ends. */
  descriptors: { stdin: number; stdout: number; stderr: number };
  stdout: Socket;
  stderr: Socket;
  /** Closes our copies of the program's ends, once it has its own. */
  handOver(): void;
}

/**
 * A file and two real pipes. Node would give the program sockets, and Linux cannot open those as
 * `/dev/stdin` or `/dev/stderr`, as many scripts do.
 */
export async function openStdio(folder: string, input: string): Promise<Stdio> {
  const paths = {
    stdin: join(folder, "stdin"),
    stdout: join(folder, "stdout"),
    stderr: join(folder, "stderr"),
  };
  await Promise.all(Object.values(paths).map((path) => rm(path, { force: true })));
  await Promise.all([writeFile(paths.stdin, input), execa("mkfifo", [paths.stdout, paths.stderr])]);
  const reader = (path: string) =>
    new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  const [stdout, stderr] = [reader(paths.stdout), reader(paths.stderr)];
  const descriptors = {
    stdin: openSync(paths.stdin, "r"),
    stdout: openSync(paths.stdout, "w"),
    stderr: openSync(paths.stderr, "w"),
  };
  return {
    descriptors,
    stdout,
    stderr,
    handOver: () => Object.values(descriptors).forEach((fd) => closeSync(fd)),
  };
}
