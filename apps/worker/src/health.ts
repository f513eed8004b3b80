import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const PROBE_LIMIT_MS = 3000;

/** Serves GET /health on loopback: 200 while every probe answers, else 503 with the names of the silent. */
export async function serveHealth(
  port: number,
  probes: Record<string, () => Promise<unknown>>,
): Promise<Server> {
  const server = createServer((request, response) => {
    if (request.url?.split("?")[0] !== "/health") return void response.writeHead(404).end();
    void silentAmong(probes).then((silent) => {
      const ok = silent.length === 0;
      response.writeHead(ok ? 200 : 503, { "content-type": "application/json" });
      response.end(JSON.stringify(ok ? { ok } : { ok, message: `No answer from ${silent.join(" or ")}.` }));
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`Cannot listen on port ${port} (${cause.code}). Set another CHECKWEIGH_HEALTH_PORT.`);
  });
  return server;
}

async function silentAmong(probes: Record<string, () => Promise<unknown>>): Promise<string[]> {
  const tooLate = sleep(PROBE_LIMIT_MS, undefined, { ref: false });
  const names = Object.entries(probes).map(([name, probe]) =>
    Promise.race([probe().then(() => []), tooLate.then(() => [name])]).catch(() => [name]),
  );
  return (await Promise.all(names)).flat();
}
