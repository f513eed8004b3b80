import { EnvHttpProxyAgent, fetch } from "undici";

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** A `fetch` that goes through the proxy that these variables name. Node's own ignores them. */
export function fetchThrough(env: Record<string, string | undefined>): Fetch {
  const exempt = env.no_proxy ?? env.NO_PROXY ?? "";
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY,
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY,
    // A proxy could not reach this machine's own servers.
    noProxy: exempt === "*" ? exempt : `${exempt},localhost,127.0.0.1,[::1]`,
  });
  // The library declares its own copies of the standard types.
  return (url, init) => fetch(url, { ...(init as object), dispatcher }) as Promise<never>;
}

export const fetchOutbound = fetchThrough(process.env);
