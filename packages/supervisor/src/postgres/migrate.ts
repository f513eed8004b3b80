import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { withConnection } from "./connect";

// Prisma's own lock and table, so that `prisma migrate` reads the same history.
const takeLock = "select pg_advisory_lock(72707369)";
const createHistory = `create table if not exists _prisma_migrations (
  id varchar(36) primary key,
  checksum varchar(64) not null,
  finished_at timestamptz,
  migration_name varchar(255) not null,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz not null default now(),
  applied_steps_count integer not null default 0
)`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

type Applied = Omit<Migration, "sql">;

/** Applies the migrations that the database lacks, all or none, and returns their names. */
export function migrate(url: string, migrationsDir: string): Promise<string[]> {
  return withConnection(url, async (client) => {
    // After a failure the connection closes, which rolls the transaction back.
    await client.query("begin");
    const names = await applyMigrations(client, migrationsDir);
    await client.query("commit");
    return names;
  });
}

/** The same, in the caller's transaction. With `only`, it brings the database to that earlier version. */
export async function applyMigrations(
  client: pg.Client,
  migrationsDir: string,
  only?: string[],
): Promise<string[]> {
  await client.query(takeLock);
  await client.query(createHistory);
  const pending = pendingAmong(await migrationsOf(client), migrationsDir);
  const unknown = only?.find((name) => !pending.some((migration) => migration.name === name));
  if (unknown)
    throw new Error(`The data has migration ${unknown}, which this version lacks. Upgrade Checkweigh.`);
  const chosen = pending.filter(({ name }) => only?.includes(name) ?? true);
  for (const migration of chosen) await apply(client, migration);
  return chosen.map(({ name }) => name);
}

export async function migrationsOf(client: pg.Client): Promise<Applied[]> {
  const history = await client.query("select where to_regclass('_prisma_migrations') is not null");
  if (history.rowCount === 0) return [];
  const { rows } = await client.query<Applied>(
    "select migration_name as name, checksum from _prisma_migrations where finished_at is not null and rolled_back_at is null order by 1",
  );
  return rows;
}

/** The migrations still to apply. Throws if those applied are not this version's. */
export function pendingAmong(applied: Applied[], migrationsDir: string): Migration[] {
  const migrations = readMigrations(migrationsDir);
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known)
      throw new Error(`The database has migration ${name}, which this version lacks. Upgrade Checkweigh.`);
    if (known.checksum !== checksum) {
      throw new Error(`Migration ${name} changed after it was applied. Restore it, or use a new database.`);
    }
  }
  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}

function readMigrations(dir: string): Migration[] {
  const folders = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const text = new TextDecoder().decode(readFileSync(join(dir, name, "migration.sql")));
      const sql = text.replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  await client.query(sql).catch((cause: Error) => {
    throw new Error(`Migration ${name} failed and was rolled back: ${cause.message}`, { cause });
  });
  await client.query(
    "insert into _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) values ($1, $2, $3, now(), 1)",
    [randomUUID(), checksum, name],
  );
}
