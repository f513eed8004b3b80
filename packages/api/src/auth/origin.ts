const READS = new Set(["GET", "HEAD"]);

/**
 * A browser attaches our cookie to a write from any page on this site, another port's included. So a write
 * must come from the dashboard's URL, or from the host that it is sent to, as through a tunnel.
 */
export function isForeignWrite(
  { method, headers }: Pick<Request, "method" | "headers">,
  url: string,
): boolean {
  if (READS.has(method)) return false;
  const origin = URL.parse(headers.get("origin") ?? "");
  return !origin || (origin.origin !== new URL(url).origin && origin.host !== headers.get("host"));
}
