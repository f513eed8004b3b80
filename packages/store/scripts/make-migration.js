import { mkdirSync, writeFileSync } from "node:fs";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { schemaDiff } from "./schema-diff.js";

const [name = ""] = process.argv.slice(2);
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in lower case: npm run migration -w @checkweigh/store -- add_trains");
  process.exit(2);
}

const sql = await schemaDiff((await createTestDatabase()).url);
if (sql === null) {
  console.log("The migrations already match prisma/schema.prisma.");
} else {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  const url = new URL(`../../../${folder}/`, import.meta.url);
  mkdirSync(url, { recursive: true });
  writeFileSync(new URL("migration.sql", url), sql);
  console.log(`Wrote ${folder}/migration.sql`);
}
process.exit(0);
