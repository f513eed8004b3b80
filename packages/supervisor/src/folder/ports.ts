import { randomInt } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

const handedOut = new Set<number>();

/** The port that this data folder last used under the name if it is still free, so links keep working. */
export async function keepPort(dir: string, name: string): Promise<number> {
  mkdirSync(join(dir, "ports"), { recursive: true });
  const path = join(dir, "ports", name);
  const last = existsSync(path) ? Number(readFileSync(path, "utf8")) : 0;
  const usable = Number.isInteger(last) && last > 0 && last < 65536 && !(await bindError(last));
  const port = usable ? last : await freePort();
  handedOut.add(port);
  writeFileSync(path, String(port));
  return port;
}

/** Below the range for outgoing connections, one of which could take the port while its server restarts. */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < 200; tries++) {
    const port = randomInt(12_000, 32_000);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (!(await bindError(port))) return port;
  }
  throw new Error("Found no free port on 127.0.0.1. Check that the loopback interface is up.");
}

/** The system's error code if a server could not listen there. */
export function bindError(port: number, host = "127.0.0.1"): Promise<string | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.on("error", (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
    server.listen(port, host, () => server.close(() => resolve(undefined)));
  });
}
