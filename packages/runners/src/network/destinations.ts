import { lookup } from "node:dns/promises";
import { BlockList, isIPv6 } from "node:net";

export interface Destinations {
  allowed: string[];
  /** Those of them that may have a private address. */
  privateHosts: string[];
  /** By default the system's resolver. */
  resolve?(name: string): Promise<string[]>;
}

/** Loopback, private, shared, link-local, multicast and reserved addresses, and those that embed an IPv4 one. */
const NOT_PUBLIC = new BlockList();
for (const range of `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b::/32 2002::/16 fc00::/7 fe80::/9 ff00::/8`.split(
  /\s+/,
)) {
  const [address = "", bits] = range.split("/");
  NOT_PUBLIC.addSubnet(address, Number(bits), familyOf(address));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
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
  if (addresses.some((address) => NOT_PUBLIC.check(address, familyOf(address))) && !isIn(privateHosts))
    return { refusal: "its address is private, and it is not in CHECKWEIGH_PRIVATE_HOSTS" };
  return addresses;
}

async function resolveName(name: string): Promise<string[]> {
  return (await lookup(name, { all: true })).map(({ address }) => address);
}
