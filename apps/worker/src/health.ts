import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { healthOf, type Symptom } from "@checkweigh/engine";

const PROBE_LIMIT_MS = 3000;

/**
 * Serves GET /health on loopback: 503 if a probe is silent or a symptom stops the work, else 200. With
 * `?only=connections` only the probes count, since restarting the worker would cure nothing else.
 */
export async function serveHealth(
  port: number,
  probes: Record<string, () => Promise<unknown>>,
  symptoms: () => Symptom[] = () => [],
): Promise<Server> {
  const server = createServer((request, response) => {
    const [path, query] = request.url?.split("?") ?? [];
    if (path !== "/health") return void response.writeHead(404).end();
    void silentAmong(probes).then((silent) => {
      const health = healthOf([
        ...(silent.length > 0
          ? [{ isStopping: true, message: `No answer from ${silent.join(" or ")}.` }]
          : []),
        ...(new URLSearchParams(query).get("only") === "connections" ? [] : symptoms()),
      ]);
      response.writeHead(health.ok ? 200 : 503, { "content-type": "application/json" });
      response.end(JSON.stringify(health));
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
