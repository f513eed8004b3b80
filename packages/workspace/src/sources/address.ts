/** `user@host:path`, as scp spells it, or `ssh://user@host:port/path`. */
const SSH = /^(?:(?:git\+)?ssh:\/\/(?:[^@/]+@)?([^:/]+)(?::\d+)?\/|(?:[^@/]+@)?([^:/]+):(?!\/\/)\/?)(.+)$/;

export type Address = { kind: "url"; url: URL } | { kind: "local" } | { kind: "unsupported" };

/** Where an address in `.gitmodules` or `.lfsconfig` leads. `from` is the address of the repository that holds it. */
export function resolveAddress(written: string, from: string, forge: URL | null): Address {
  if (/^\.\.?\//.test(written)) return fromUrl(URL.parse(written, `${from.replace(/\/$/, "")}/`));
  const [, sshHost, scpHost, path] = SSH.exec(written) ?? [];
  if (path === undefined) return fromUrl(URL.parse(written));
  const isForge = (sshHost ?? scpHost)?.toLowerCase() === forge?.hostname;
  return isForge ? fromUrl(URL.parse(`./${path}`, forge?.href)) : { kind: "unsupported" };
}

function fromUrl(url: URL | null): Address {
  if (!url || url.protocol === "file:") return { kind: "local" };
  return ["https:", "http:", "git:"].includes(url.protocol) ? { kind: "url", url } : { kind: "unsupported" };
}

/** The `owner/name`, in lower case, of the forge's repository at this address. */
export function repoAt(url: URL, forge: URL | null): string | null {
  if (url.host !== forge?.host || !url.pathname.startsWith(forge.pathname)) return null;
  const name = url.pathname.slice(forge.pathname.length).replace(/(\.git)?\/?$/, "");
  return /^[\w.-]+\/[\w.-]+$/.test(name) ? name.toLowerCase() : null;
}

/** For people and agents to read: an address may hold a password. */
export function withoutUser(address: string): string {
  return address.replace(/\/\/[^/@\s]*@/g, "//");
}
