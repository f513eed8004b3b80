import { withConnection } from "@checkweigh/supervisor";
import { APPEND_FUNCTION } from "../src/log/append-function";
import { QUEUE_FUNCTIONS } from "../src/queue/rules";

const DEFINITIONS = `
  SELECT string_agg(pg_get_functiondef(oid), '' ORDER BY oid) AS text FROM pg_proc
  WHERE pronamespace = current_schema()::regnamespace AND prokind = 'f'`;

/**
 * The SQL that would bring a database's functions to their source in this package, or null if they are there.
 * @param {string} url
 * @returns {Promise<string | null>}
 */
export function functionDiff(url) {
  return withConnection(url, async (client) => {
    const definitions = async () => (await client.query(DEFINITIONS)).rows[0].text;
    const changed = [];
    await client.query("BEGIN");
    for (const sql of [...QUEUE_FUNCTIONS, APPEND_FUNCTION]) {
      const before = await definitions();
      await client.query(sql);
      if ((await definitions()) !== before) changed.push(sql);
    }
    await client.query("ROLLBACK");
    if (changed.length === 0) return null;
    return `-- Generated from packages/store/src, where these functions are edited.\n${changed.join("\n")}\n`;
  });
}
