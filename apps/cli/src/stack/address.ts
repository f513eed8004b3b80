import { isIPv6 } from "node:net";
import { bindError, keepPort } from "@checkweigh/supervisor";
import { UsageError } from "../usage-error";

export interface Address {
  host: string;
  port: number;
  /** How this machine reaches it. */
  url: string;
}

const loopbackFor: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

/** Where the dashboard will listen. Port 0 picks a free one. */
export async function chooseAddress(dir: string, host: string, wanted: number): Promise<Address> {
  const port = wanted || (await keepPort(dir, "web"));
  const code = await bindError(port, host);
  if (code === "EADDRINUSE") {
    throw new UsageError(
      `Port ${port} is busy. Stop what uses it, or pass --port with another (0 picks a free one).`,
    );
  }
  if (code)
    throw new UsageError(`Cannot listen on ${host}, port ${port} (${code}). Pass another --host or --port.`);
  const local = loopbackFor[host] ?? host;
  return { host, port, url: new URL(`http://${isIPv6(local) ? `[${local}]` : local}:${port}`).origin };
}
