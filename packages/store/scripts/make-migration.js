import { mkdirSync, writeFileSync } from "node:fs";
import { withConnection } from "@checkweigh/supervisor";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { functionDiff } from "./function-diff.js";
import { schemaDiff } from "./schema-diff.js";

const [name = ""] = process.argv.slice(2);
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in lower case: npm run migration -w @checkweigh/store -- add_trains");
  process.exit(2);
}

const database = await createTestDatabase();
const tables = await schemaDiff(database.url);
// A function may use a column that is only now being added.
if (tables) await withConnection(database.url, (client) => client.query(tables));
const sql = [tables, await functionDiff(database.url)].filter(Boolean).join("\n");
if (sql === "") {
  console.log("The migrations already match prisma/schema.prisma and the functions' source.");
} else {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  const url = new URL(`../../../${folder}/`, import.meta.url);
  mkdirSync(url, { recursive: true });
  writeFileSync(new URL("migration.sql", url), sql);
  console.log(`Wrote ${folder}/migration.sql`);
}
process.exit(0);
