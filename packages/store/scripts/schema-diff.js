// Prisma's native schema engine is a download; its WebAssembly build comes from npm.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";

const CHAR = 18;
const TEXT = 25;

let loading;

/**
 * The SQL that would bring a database to prisma/schema.prisma, or null if it is there.
 * @param {string} url
 * @returns {Promise<string | null>}
 */
export async function schemaDiff(url) {
  await (loading ??= loadEngine());
  const path = "schema.prisma";
  const content = readFileSync(new URL("../../../prisma/schema.prisma", import.meta.url), "utf8");
  const files = [{ path, content }];
  const pool = introspectionPool(url);
  try {
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
    const engine = await bindings.SchemaEngine.new({ datamodels: [[path, content]] }, () => {}, adapter);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      filters: { externalTables: [], externalEnums: [] },
      script: true,
      exitCode: true,
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    await pool.end();
  }
}

async function loadEngine() {
  globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
  const folder = dirname(
    createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm/schema_engine_bg"),
  );
  const wasm = readFileSync(join(folder, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

// The adapter cannot read Postgres's "char" type, and the engine panics on constraint definitions.
function introspectionPool(connectionString) {
  const pool = new pg.Pool({ connectionString });
  pool.on("error", () => {});
  const query = pool.query.bind(pool);
  pool.query = async (...args) => {
    const result = await query(...args);
    for (const field of result.fields) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
    if (result.fields.some(({ name }) => name === "constraint_definition")) result.rows = [];
    return result;
  };
  return pool;
}
