import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { execa } from "execa";

/** The machine's own git configuration must not change what the simulator does. */
function gitEnvironment(): Record<string, string> {
  return { PATH: process.env.PATH ?? "", GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", LC_ALL: "C" };
}

export function gitSync(args: string[], accepted = [0]): { status: number; stdout: Buffer } {
  const env = gitEnvironment() as NodeJS.ProcessEnv;
  const { status, stdout, stderr, error } = spawnSync("git", args, { env, maxBuffer: 1 << 30 });
  if (error) throw new Error(`The simulator needs git 2.38 or later on the PATH: ${error.message}`);
  if (status === null || !accepted.includes(status))
    throw new Error(`git ${args.join(" ")} failed: ${String(stderr).trim()}`);
  return { status, stdout };
}

export async function git(args: string[], input?: Buffer): Promise<Buffer> {
  const { stdout } = await execa("git", args, {
    input,
    env: gitEnvironment(),
    extendEnv: false,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 1 << 30,
  });
  return Buffer.from(stdout.buffer, stdout.byteOffset, stdout.byteLength);
}
