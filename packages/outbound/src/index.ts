import { EnvHttpProxyAgent, fetch } from "undici";
import { proxyIn, type Variables } from "./proxy";

export { download, DownloadFailed } from "./download";
export { isPrivateAddress, resolveName } from "./private-addresses";
export { tailOf } from "./tail";

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** A `fetch` that goes through the proxy that these variables name. Node's own ignores them. */
export function fetchThrough(env: Variables): Fetch {
  const dispatcher = new EnvHttpProxyAgent(proxyIn(env));
  // The library declares its own copies of the standard types.
  return (url, init) => fetch(url, { ...(init as object), dispatcher }) as Promise<never>;
}

export const fetchOutbound = fetchThrough(process.env);
