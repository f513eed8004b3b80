const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|lan|internal|home|home\.arpa|test|invalid)$/;
const PRIVATE_IPV4 =
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/;

/** Whether GitHub could deliver a webhook there, as far as the address alone tells. */
export function isPublicAddress(url: string): boolean {
  const host = new URL(url).hostname.replace(/\.$/, "");
  if (host.startsWith("[")) return /^\[[23][\da-f]{3}:/.test(host);
  return !PRIVATE_NAME.test(host) && !PRIVATE_IPV4.test(host);
}
