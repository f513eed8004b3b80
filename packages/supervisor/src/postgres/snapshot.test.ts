import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestDatabase } from "../testing";
import { withConnection } from "./connect";
import { migrate } from "./migrate";
import { loadSnapshot, withSnapshot } from "./snapshot";

const dir = mkdtempSync(join(tmpdir(), "checkweigh-snapshot-"));
const emptyDatabase = async () => (await createTestDatabase({ migrated: false })).url;
const query = (url, sql) => withConnection(url, async (client) => (await client.query(sql)).rows);
const load = (url, { migrations, rows }) => loadSnapshot(url, { migrations, rows: Readable.from(rows) }, dir);
function write(name, sql) {
  mkdirSync(join(dir, name));
  writeFileSync(join(dir, name, "migration.sql"), sql);
}
let snapshot;

beforeAll(async () => {
  write(
    "1_tables",
    `create table users (id bigserial primary key, name text);
     create table avatars (owner bigint references users, bytes bytea);
     insert into users (name) values ('seeded');
     create table tally (avatars int);
     insert into tally values (0);
     create function count_up() returns trigger language plpgsql as 'begin update tally set avatars = avatars + 1; return null; end';
     create trigger count_up after insert on avatars for each row execute function count_up();`,
  );
  const source = await emptyDatabase();
  await migrate(source, dir);
  await query(source, String.raw`insert into users values (9007199254740993, E'"quoted"\n\\ é')`);
  await query(source, String.raw`insert into avatars select 1, '\x00ff' from generate_series(1, 9)`);
  snapshot = await withSnapshot(source, async ({ migrations, rows }) => {
    await query(source, "insert into users (name) values ('too late')");
    return { migrations, rows: await Readable.from(rows).toArray() };
  });
  write("2_rename", "alter table users rename name to login;");
});
afterAll(() => rmSync(dir, { recursive: true }));

it("loads one instant of an older version exactly, and upgrades it", async () => {
  const url = await emptyDatabase();
  expect(await load(url, snapshot)).toBe(12);
  await query(url, "insert into users (login) values ('next')");
  expect(await query(url, "select * from users order by id")).toEqual([
    { id: "1", login: "seeded" },
    { id: "9007199254740993", login: '"quoted"\n\\ é' },
    { id: "9007199254740994", login: "next" },
  ]);
  expect(await query(url, "select distinct bytes from avatars")).toEqual([{ bytes: Buffer.from([0, 255]) }]);
  await expect(load(url, snapshot)).rejects.toThrow("not empty");
});

it("does not repeat what triggers did, and leaves them working", async () => {
  const url = await emptyDatabase();
  await load(url, snapshot);
  await query(url, "insert into avatars values (1)");
  expect(await query(url, "select * from tally")).toEqual([{ avatars: 10 }]);
});

it("leaves the database empty after a newer version's snapshot, or a row that does not fit", async () => {
  const url = await emptyDatabase();
  await expect(load(url, { ...snapshot, migrations: ["1_tables", "3_later"] })).rejects.toThrow(
    "Upgrade Checkweigh",
  );
  const rows = [...snapshot.rows, { table: "avatars", json: '{"owner":7}' }];
  await expect(load(url, { ...snapshot, rows })).rejects.toThrow("foreign key");
  expect(await query(url, "select from pg_tables where schemaname = 'public'")).toEqual([]);
});
