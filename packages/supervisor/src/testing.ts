import { randomBytes } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withConnection } from "./postgres/connect";
import { migrate } from "./postgres/migrate";
import { startPostgres } from "./postgres/start";
import { removeWhenOrphaned } from "./process/guard";

export { postgresAccount } from "./postgres/account";
export { launch } from "./process/launch";

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

const migrationsDir = fileURLToPath(new URL("../../../prisma/migrations", import.meta.url));

let server: Promise<string> | undefined;
let template: Promise<string> | undefined;

/**
 * A new database with every migration applied, or with none if `migrated` is false. The first call starts a
 * server, which ends and removes its files when this process does.
 */
export async function createTestDatabase({ migrated = true } = {}): Promise<TestDatabase> {
  const serverUrl = await (server ??= startServer());
  const name = await createDatabase(
    serverUrl,
    migrated ? await (template ??= createTemplate(serverUrl)) : "template0",
  );
  return {
    url: new URL(name, serverUrl).href,
    drop: () => run(serverUrl, `drop database if exists ${name} with (force)`),
  };
}

async function startServer(): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), "checkweigh-postgres-"));
  removeWhenOrphaned(dir);
  return (await startPostgres({ dir, disposable: true })).url;
}

async function createTemplate(serverUrl: string): Promise<string> {
  const name = await createDatabase(serverUrl, "template0");
  await migrate(new URL(name, serverUrl).href, migrationsDir);
  return name;
}

async function createDatabase(serverUrl: string, from: string): Promise<string> {
  const name = `test_${randomBytes(8).toString("hex")}`;
  await run(serverUrl, `create database ${name} template ${from}`);
  return name;
}

async function run(url: string, sql: string): Promise<void> {
  await withConnection(url, (client) => client.query(sql));
}
