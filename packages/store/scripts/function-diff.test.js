import { withConnection } from "@checkweigh/supervisor";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { expect, it } from "vitest";
import { functionDiff } from "./function-diff.js";

it("finds no drift between the migrations and the functions' source", async () => {
  expect(await functionDiff((await createTestDatabase()).url)).toBeNull();
});

it("gives the SQL for the one function that differs, and leaves the database as it was", async () => {
  const { url } = await createTestDatabase();
  const query = (sql) => withConnection(url, (client) => client.query(sql));
  await query("CREATE OR REPLACE FUNCTION waiting_for_people() RETURNS bigint LANGUAGE sql AS 'SELECT 7'");

  const sql = await functionDiff(url);
  expect(sql.match(/FUNCTION \w+/g)).toEqual(["FUNCTION waiting_for_people"]);
  expect((await query("SELECT waiting_for_people()::int AS count")).rows).toEqual([{ count: 7 }]);

  await query(sql);
  expect(await functionDiff(url)).toBeNull();
});
