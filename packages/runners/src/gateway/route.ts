import { createServer } from "node:http";
import type { Variables, WorkerEnv } from "../launch/environment";
import { PROXY_URL } from "../network/bridge";
import { listenOnLoopback } from "../network/listen";
import { createGateway, type Gateway, type Watch } from "./gateway";
import { inUse, withStandIns, type Endpoint } from "./stand-ins";

/** How one run reaches its models. */
export interface Route {
  /** The CLI's variables. */
  env: Variables;
  /** For a sealed run's proxy to serve. */
  gateway?: Gateway;
  /** Resolves once every reply is metered. It may be called twice. */
  close(): Promise<void>;
}

/** A run that is not sealed has no proxy, so its gateway gets a port of its own. */
export async function openRoute(
  env: Variables,
  endpoints: Endpoint[],
  isSealed: boolean,
  watch: Watch,
  worker: WorkerEnv,
): Promise<Route> {
  if (inUse(endpoints, env).length === 0) return { env, close: () => Promise.resolve() };
  const server = createServer({ requestTimeout: 0 });
  const port = isSealed ? null : await listenOnLoopback(server);
  const { env: inside, providers } = withStandIns(env, endpoints, port?.url ?? PROXY_URL);
  const { gateway, idle } = createGateway(providers, watch);
  server.on("request", (request, response) => gateway(request, response) || response.writeHead(404).end());
  let closing: Promise<void> | undefined;
  // The worker's own proxy could not reach that port.
  const listed = env.no_proxy ?? env.NO_PROXY ?? worker.no_proxy ?? worker.NO_PROXY;
  const exempt = [listed, "127.0.0.1"].filter(Boolean).join(",");
  return {
    env: port ? { ...inside, no_proxy: exempt, NO_PROXY: exempt } : inside,
    gateway,
    close: () => (closing ??= Promise.resolve(port?.close()).then(idle)),
  };
}
