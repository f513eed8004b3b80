import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createTestDatabase } from "../testing";
import { withConnection } from "./connect";
import { migrate } from "./migrate";

let dir, database;
beforeEach(async () => {
  dir = mkdtempSync(join(tmpdir(), "migrations-"));
  database = await createTestDatabase({ migrated: false });
});
afterEach(async () => {
  rmSync(dir, { recursive: true });
  await database.drop();
});

function write(name, sql) {
  mkdirSync(join(dir, name), { recursive: true });
  writeFileSync(join(dir, name, "migration.sql"), sql);
}
const query = (sql, url = database.url) =>
  withConnection(url, async (client) => (await client.query(sql)).rows);

it("applies each migration once, in order, when several starts race", async () => {
  write("2_fill", "insert into notes values ('a;b');");
  write("1_notes", "create table notes (body text);");
  writeFileSync(join(dir, "migration_lock.toml"), "");
  const results = await Promise.all([1, 2, 3].map(() => migrate(database.url, dir)));
  expect(results.flat()).toEqual(["1_notes", "2_fill"]);
  expect(await query("select body from notes")).toEqual([{ body: "a;b" }]);
});

it("leaves nothing of a migration that fails", async () => {
  write("1_bad", "create table notes (body text); select nonsense;");
  await expect(migrate(database.url, dir)).rejects.toThrow(/1_bad failed.*nonsense/);
  write("1_bad", "create table notes (body text);");
  expect(await migrate(database.url, dir)).toEqual(["1_bad"]);
});

it("refuses an edited migration, but not one checked out with CRLF and a BOM", async () => {
  write("1_notes", "select 1;\n");
  await migrate(database.url, dir);
  write("1_notes", "\uFEFFselect 1;\r\n");
  expect(await migrate(database.url, dir)).toEqual([]);
  write("1_notes", "select 2;\n");
  await expect(migrate(database.url, dir)).rejects.toThrow("1_notes changed");
});

it("refuses a database from a newer version", async () => {
  write("1_notes", "select 1;");
  await migrate(database.url, dir);
  rmSync(join(dir, "1_notes"), { recursive: true });
  await expect(migrate(database.url, dir)).rejects.toThrow("Upgrade Checkweigh");
});

it("names the server, and not the password, when it is refused", async () => {
  const url = Object.assign(new URL(database.url), { password: "not-the-password" });
  const error = await migrate(url.href, dir).catch((error) => error);
  expect(error.message).toContain(`Cannot use Postgres at ${url.host}`);
  expect(error.message).not.toContain(url.password);
});

it("gives each test database the project's migrations and rows of its own", async () => {
  const [first, second] = await Promise.all([createTestDatabase(), createTestDatabase()]);
  await query("delete from _prisma_migrations", first.url);
  expect(await query("select 1 from _prisma_migrations", second.url)).not.toEqual([]);
  await Promise.all([first.drop(), second.drop()]);
  await expect(query("select 1", first.url)).rejects.toThrow("does not exist");
});
