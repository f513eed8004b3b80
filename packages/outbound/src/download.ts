import { isIP, type LookupFunction } from "node:net";
import { EnvHttpProxyAgent, fetch, type Response } from "undici";
import { isPrivateAddress, resolveName } from "./private-addresses";
import { proxyIn, type Variables } from "./proxy";

export interface Download {
  /** Servers that the operator has named, which may have a private address and speak plain HTTP. */
  ownOrigins: string[];
  /** Sent with the first request only, and only if that goes to one of `ownOrigins`. */
  authorization?: string;
  maxBytes: number;
  signal: AbortSignal;
  resolve?(name: string): Promise<string[]>;
  env?: Variables;
}

/** Its message never holds the address, which may be signed. */
export class DownloadFailed extends Error {
  override name = "DownloadFailed";
}

const MAX_REDIRECTS = 3;
const PRIVATE = "It leads to a private address.";

/** Fetches an address that a stranger may have chosen. It checks every redirect, and sends no credential after one. */
export async function download(address: string, options: Download): Promise<Uint8Array> {
  try {
    let url = new URL(address);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const got = await fetchOnce(url, hops === 0 ? options : { ...options, authorization: undefined });
      if (!(got instanceof URL)) return got;
      url = got;
    }
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof DownloadFailed ? error.cause : error;
    if (cause instanceof DownloadFailed) throw cause;
    throw new DownloadFailed(
      options.signal.aborted ? "It took too long." : "Its server could not be reached.",
    );
  }
  throw new DownloadFailed("It redirects too often.");
}

/** The bytes, or where a redirect leads. */
async function fetchOnce(url: URL, options: Download): Promise<Uint8Array | URL> {
  const { ownOrigins, authorization, maxBytes, signal, resolve = resolveName, env = process.env } = options;
  const isOwn = ownOrigins.includes(url.origin);
  if (!isOwn) {
    const name = url.hostname.replace(/^\[|\]$/g, "");
    // Behind a proxy this machine may resolve no outside name at all, and the proxy's own rules then apply.
    const addresses = isIP(name) ? [name] : await resolve(name).catch(() => []);
    if (addresses.some(isPrivateAddress)) throw new DownloadFailed(PRIVATE);
    if (url.protocol !== "https:") throw new DownloadFailed("It leads to an address that is not HTTPS.");
  }
  const dispatcher = new EnvHttpProxyAgent({
    ...proxyIn(env),
    ...(!isOwn && { connect: { lookup: publicOnly(resolve), autoSelectFamily: true } }),
  });
  try {
    const headers = isOwn && authorization ? { authorization } : undefined;
    const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    if (location) return new URL(location, url);
    if (!response.ok) throw new DownloadFailed(`Its server answered ${response.status}.`);
    return await bodyOf(response, maxBytes);
  } finally {
    await dispatcher.destroy();
  }
}

/** Checks the very addresses that are connected to, since a name may answer differently the second time. */
function publicOnly(resolve: (name: string) => Promise<string[]>): LookupFunction {
  return (name, _options, done) =>
    void resolve(name).then(
      (addresses) =>
        addresses.some(isPrivateAddress)
          ? done(new DownloadFailed(PRIVATE), [])
          : done(
              null,
              addresses.map((address) => ({ address, family: isIP(address) })),
            ),
      (error: Error) => done(error, []),
    );
}

/** Counted as it arrives, and once decompressed, since a stated length may be missing or false. */
async function bodyOf({ body }: Response, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw new DownloadFailed(`It is larger than ${maxBytes / 1e6} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
