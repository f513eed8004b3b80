import { EnvHttpProxyAgent, fetch } from "undici";

const { env } = process;

/** A proxy could not reach this machine's own servers. */
const noProxy = [env.no_proxy ?? env.NO_PROXY, "localhost,127.0.0.1,[::1]"].filter(Boolean).join(",");
const dispatcher = new EnvHttpProxyAgent({ noProxy: noProxy.startsWith("*,") ? "*" : noProxy });

/** `fetch`, through the proxy that `HTTPS_PROXY` or `HTTP_PROXY` names. Node's own ignores them. */
export function fetchOutbound(url: string | URL, init: RequestInit = {}): Promise<Response> {
  return fetch(url, {
    ...(init as Parameters<typeof fetch>[1]),
    dispatcher,
  }) as Promise<unknown> as Promise<Response>;
}
