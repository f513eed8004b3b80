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

/** Applies each migration that the database lacks, whole or not at all, and returns their names. */
export function migrate(url: string, migrationsDir: string): Promise<string[]> {
  const migrations = readMigrations(migrationsDir);
  return withConnection(url, async (client) => {
    await client.query(takeLock);
    await client.query(createHistory);
    const { rows: applied } = await client.query<Omit<Migration, "sql">>(
      "select migration_name as name, checksum from _prisma_migrations where finished_at is not null and rolled_back_at is null",
    );
    for (const { name, checksum } of applied) {
      const known = migrations.find((migration) => migration.name === name);
      if (!known)
        throw new Error(`The database has migration ${name}, which this version lacks. Upgrade Checkweigh.`);
      if (known.checksum !== checksum) {
        throw new Error(`Migration ${name} changed after it was applied. Restore it, or use a new database.`);
      }
    }
    const pending = migrations.filter(({ name }) => !applied.some((row) => row.name === name));
    for (const migration of pending) await apply(client, migration);
    return pending.map(({ name }) => name);
  });
}

function readMigrations(dir: string): Migration[] {
  const folders = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const text = readFileSync(join(dir, name, "migration.sql"), "utf8");
      const sql = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

/** After a failure the connection closes, which rolls the transaction back. */
async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  await client.query("begin");
  await client.query(sql).catch((cause: Error) => {
    throw new Error(`Migration ${name} failed and was rolled back: ${cause.message}`, { cause });
  });
  await client.query(
    "insert into _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) values ($1, $2, $3, now(), 1)",
    [randomUUID(), checksum, name],
  );
  await client.query("commit");
}
