import type pg from "pg";
import { withConnection } from "./connect";
import { applyMigrations, migrationsOf } from "./migrate";

/** The JSON stays Postgres's own text, in which a 64-bit number is exact. */
export interface Row {
  table: string;
  json: string;
}

/** A database's contents, in a form that any version of Postgres can load. */
export interface Snapshot {
  migrations: string[];
  rows: AsyncIterable<Row>;
}

interface Table {
  name: string;
  parents: string[];
  holdsBytes: boolean;
}

const BATCH_CHARACTERS = 2 ** 21;

/** Reads the database as of one instant, while its writers go on. */
export function withSnapshot<T>(url: string, work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  return withConnection(url, async (client) => {
    await client.query("begin isolation level repeatable read read only");
    const migrations = (await migrationsOf(client)).map(({ name }) => name);
    return work({ migrations, rows: readRows(client) });
  });
}

/** Fills an empty database and migrates it to this version, whole or not at all. Returns the count of rows. */
export function loadSnapshot(url: string, snapshot: Snapshot, migrationsDir: string): Promise<number> {
  return withConnection(url, async (client) => {
    await client.query("begin");
    if ((await tablesOf(client)).length > 0)
      throw new Error(
        "The database is not empty. Restore into a new data folder, or a database with no tables.",
      );
    await applyMigrations(client, migrationsDir, snapshot.migrations);
    const tables = (await tablesOf(client)).map(({ name }) => client.escapeIdentifier(name));
    // The snapshot already holds what triggers would add, and the first rows that some migrations do.
    for (const table of tables)
      await client.query(`alter table ${table} disable trigger user; delete from ${table}`);
    const count = await insertRows(client, snapshot.rows);
    for (const table of tables) await client.query(`alter table ${table} enable trigger user`);
    await advanceSequences(client);
    await applyMigrations(client, migrationsDir);
    await client.query("commit");
    return count;
  });
}

/** Each table comes after those that it refers to. */
async function tablesOf(client: pg.Client): Promise<Table[]> {
  const { rows: tables } = await client.query<Table>(`
    select relname as name,
      array(select p.relname::text from pg_constraint k join pg_class p on p.oid = confrelid where conrelid = t.oid and p.oid <> t.oid) as parents,
      exists(select from pg_attribute where attrelid = t.oid and atttypid = 'bytea'::regtype) as "holdsBytes"
    from pg_class t
    where relkind = 'r' and relnamespace = (select oid from pg_namespace where nspname = current_schema()) and relname <> '_prisma_migrations'
    order by 1`);
  const withParents = (table: Table): Table[] => [
    ...tables.filter(({ name }) => table.parents.includes(name)).flatMap(withParents),
    table,
  ];
  return [...new Set(tables.flatMap(withParents))];
}

async function* readRows(client: pg.Client): AsyncGenerator<Row> {
  for (const { name, holdsBytes } of await tablesOf(client)) {
    await client.query(
      `declare reading cursor for select row_to_json(t.*)::text as json from ${client.escapeIdentifier(name)} t`,
    );
    for (;;) {
      // A patch may be many megabytes.
      const { rows } = await client.query<{ json: string }>(`fetch ${holdsBytes ? 4 : 500} from reading`);
      if (rows.length === 0) break;
      for (const { json } of rows) yield { table: name, json };
    }
    await client.query("close reading");
  }
}

async function insertRows(client: pg.Client, rows: AsyncIterable<Row>): Promise<number> {
  let batch = { table: "", values: [] as string[], size: 0 };
  let count = 0;
  async function flush(): Promise<void> {
    if (batch.values.length === 0) return;
    const table = client.escapeIdentifier(batch.table);
    await client.query(`insert into ${table} select * from json_populate_recordset(null::${table}, $1)`, [
      `[${batch.values.join(",")}]`,
    ]);
  }
  for await (const { table, json } of rows) {
    if (table !== batch.table || batch.size > BATCH_CHARACTERS) {
      await flush();
      batch = { table, values: [], size: 0 };
    }
    batch.values.push(json);
    batch.size += json.length;
    count++;
  }
  await flush();
  return count;
}

async function advanceSequences(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ statement: string }>(`
    select format('select setval(%L, max(%I)) from %I', pg_get_serial_sequence(quote_ident(table_name), column_name), column_name, table_name) as statement
    from information_schema.columns where table_schema = current_schema() and column_default like 'nextval(%'`);
  for (const { statement } of rows) await client.query(statement);
}
