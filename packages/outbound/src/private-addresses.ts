import { lookup } from "node:dns/promises";
import { BlockList, isIPv6 } from "node:net";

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

/** Loopback, private, shared, link-local, multicast and reserved addresses, and those that embed an IPv4 one. */
export function isPrivateAddress(address: string): boolean {
  return NOT_PUBLIC.check(address, familyOf(address));
}

/** By the system's resolver. An address gives itself. */
export async function resolveName(name: string): Promise<string[]> {
  return (await lookup(name, { all: true })).map(({ address }) => address);
}
