import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { cacheDir } from "../../../packages/supervisor/src/programs/install";
import { temporaryFolder } from "../project/checkout";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));
export const checkweigh = [process.execPath, `${checkout}bin/checkweigh.js`];

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Launched {
  output: Outcome;
  ended: Promise<Outcome>;
  stop(): Promise<Outcome>;
}

/** The variables of a machine on which Checkweigh has never run, but which has its programs. */
export function freshMachine(home = temporaryFolder()): Record<string, string> {
  return { PATH: process.env.PATH ?? "", HOME: home, CHECKWEIGH_CACHE: cacheDir() };
}

export function launch([command, ...args]: string[], options: SpawnOptions, input = ""): Launched {
  const child = spawn(command, args, options);
  const output: Outcome = { code: null, stdout: "", stderr: "" };
  child.stdin?.on("error", () => undefined).end(input);
  child.stdout?.on("data", (chunk) => (output.stdout += chunk));
  child.stderr?.on("data", (chunk) => (output.stderr += chunk));
  const end = () => void child.kill();
  process.on("exit", end);
  const ended = once(child, "close").then(([code]) => {
    process.off("exit", end);
    return Object.assign(output, { code });
  });
  return { output, ended, stop: () => (end(), ended) };
}

/** Runs a program to its end. Returns what it printed, and throws unless it succeeded. */
export async function succeed(argv: string[], options: SpawnOptions, input?: string): Promise<string> {
  const { code, stdout, stderr } = await launch(argv, options, input).ended;
  if (code !== 0) throw new Error(`${argv.join(" ")} exited with ${code}:\n${stdout}\n${stderr}`);
  return stdout;
}

export async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return String(port);
}
