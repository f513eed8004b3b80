import type { EnvHttpProxyAgent } from "undici";

export type Variables = Record<string, string | undefined>;

export function proxyIn(env: Variables): EnvHttpProxyAgent.Options {
  const exempt = env.no_proxy ?? env.NO_PROXY ?? "";
  return {
    httpProxy: env.http_proxy ?? env.HTTP_PROXY,
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY,
    // A proxy could not reach this machine's own servers.
    noProxy: exempt === "*" ? exempt : `${exempt},localhost,127.0.0.1,[::1]`,
  };
}
