import { once } from "node:events";
import { accessSync, constants } from "node:fs";
import { connect } from "node:net";
import {
  clusterVersion,
  installedPostgres,
  installedTemporal,
  migrationsOf,
  pendingAmong,
  withConnection,
} from "@checkweigh/supervisor";
import type { Environment } from "../stack/environment";
import { layout } from "../stack/layout";
import { broken, ok, warning, type Verdict } from "./finding";

const LIMIT_MS = 10_000;

export async function checkPostgres(url: string | undefined, dir: string): Promise<Verdict> {
  if (!url) {
    const major = clusterVersion(dir);
    const bin = await installedPostgres(major);
    return bin
      ? ok(`Embedded, from ${bin}.`)
      : warning(
          `Postgres ${major ?? "14 or later"} is not installed. The next start tries to install it; or set DATABASE_URL.`,
        );
  }
  return withConnection(url, async (client) => {
    const { rows } = await client.query<{ server_version: string }>("show server_version");
    const major = Number.parseInt(rows[0]?.server_version ?? "", 10);
    const server = `Postgres ${major} at ${client.host}:${client.port}`;
    if (major < 14) return broken(`${server} is too old. Use 14 or later.`);
    return pendingAmong(await migrationsOf(client), layout.migrations).length > 0
      ? warning(
          `${server} is not migrated to this version. Run \`checkweigh migrate\`, or \`checkweigh start\`.`,
        )
      : ok(`${server}, migrated.`);
  });
}

export async function checkTemporal(env: Environment): Promise<Verdict> {
  const address = env.TEMPORAL_ADDRESS;
  if (!address) {
    const program = await installedTemporal();
    return program
      ? ok(`Embedded, from ${program}.`)
      : warning("Temporal is not installed. The next start tries to install it; or set TEMPORAL_ADDRESS.");
  }
  const unreadable = ["TEMPORAL_TLS_CERT", "TEMPORAL_TLS_KEY", "TEMPORAL_TLS_CA"].find(
    (name) => !canRead(env[name]),
  );
  if (unreadable)
    return broken(`${unreadable} names no file that this user can read. Set it to the path of a PEM file.`);
  const [, host, port = "7233"] = /^(\[.+\]|[^:/]+)(?::(\d+))?$/.exec(address) ?? [];
  if (!host) return broken(`TEMPORAL_ADDRESS is "${address}". Set it to host:port.`);
  const socket = connect(Number(port), host.replace(/^\[|\]$/g, ""));
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(LIMIT_MS) });
    return ok(`${address} accepts connections.`);
  } catch {
    return broken(`${address} accepts no connection. Start Temporal, or check TEMPORAL_ADDRESS.`);
  } finally {
    socket.destroy();
  }
}

export async function checkServer(url: string | undefined): Promise<Verdict> {
  if (!url) return warning("None runs here. Run `checkweigh start`, or set CHECKWEIGH_URL.");
  const response = await fetch(`${url.replace(/\/+$/, "")}/api/health`, {
    signal: AbortSignal.timeout(LIMIT_MS),
  }).catch(() => undefined);
  if (!response)
    return broken(`${url} does not answer. Start Checkweigh, or check CHECKWEIGH_URL and your proxy.`);
  const health = (await response.json().catch(() => null)) as { ok?: boolean; message?: string } | null;
  if (typeof health?.ok !== "boolean")
    return broken(
      `${url} answers ${response.status}, and not as Checkweigh. Check CHECKWEIGH_URL and your proxy.`,
    );
  const { message = "" } = health;
  if (health.ok) return message ? warning(`${url} works. ${message}`) : ok(`${url} is healthy.`);
  return !message || message === "The database does not answer."
    ? broken(`${url} cannot reach its database. Start Postgres, or check the server's DATABASE_URL.`)
    : broken(`${url} is not working. ${message}`);
}

function canRead(path: string | undefined): boolean {
  try {
    if (path) accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
