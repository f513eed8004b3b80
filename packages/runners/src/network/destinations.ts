import { isPrivateAddress, resolveName } from "@checkweigh/outbound";

export interface Destinations {
  allowed: string[];
  /** Those of them that may have a private address. */
  privateHosts: string[];
  /** By default the system's resolver. */
  resolve?(name: string): Promise<string[]>;
}

/** A pattern with no port means the two of HTTP. */
function matches(pattern: string, name: string, port: number): boolean {
  const [, host = "", wanted] = /^(.*?)(?::(\d+))?$/.exec(pattern.toLowerCase()) ?? [];
  const isHost = host.startsWith("*.") ? name.endsWith(host.slice(1)) : name === host;
  return isHost && (wanted ? Number(wanted) === port : port === 80 || port === 443);
}

/** The addresses to connect to, so that no second lookup can give others; or why the program may not. `name` is as in a URL. */
export async function addressesFor(
  { allowed, privateHosts, resolve = resolveName }: Destinations,
  name: string,
  port: number,
): Promise<string[] | { refusal: string }> {
  const isIn = (patterns: string[]): boolean => patterns.some((pattern) => matches(pattern, name, port));
  // Checked before any lookup, which would itself carry the name out.
  if (!isIn(allowed)) return { refusal: "it is not in network.allow" };
  const addresses = await resolve(name.replace(/^\[|\]$/g, ""));
  if (addresses.some(isPrivateAddress) && !isIn(privateHosts))
    return { refusal: "its address is private, and it is not in CHECKWEIGH_PRIVATE_HOSTS" };
  return addresses;
}
