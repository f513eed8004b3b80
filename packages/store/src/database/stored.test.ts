import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "@checkweigh/domain";
import { migrate, withConnection } from "@checkweigh/supervisor";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { expect, it, onTestFinished } from "vitest";
import { statesOf } from "../../test/states.js";
import { createStore } from "../store";

// Made by test/e2e/shipping/record-database.ts.
const fixtures = join(import.meta.dirname, "../../fixtures");
const migrations = join(import.meta.dirname, "../../../../prisma/migrations");

it.each(readdirSync(fixtures))("opens a database stored at %s, with the same states", async (name) => {
  const read = (file) => readFileSync(join(fixtures, name, file), "utf8");
  const states = JSON.parse(read("states.json"));
  const database = await createTestDatabase({ migrated: false });
  await withConnection(database.url, (client) => client.query(read("dump.sql")));
  await migrate(database.url, migrations);
  const store = createStore({ url: database.url, secret: "s".repeat(32) });
  onTestFinished(() => store.close().then(database.drop));

  expect(await statesOf(store)).toMatchObject(states);
  expect(await store.servedForge()).toMatchObject({ kind: "github" });
  const [allTime] = await store.insights(new Date(0).toISOString(), 100_000 * DAY, 1);
  expect(states.totals).toMatchObject({ merged: allTime.merged, judged: allTime.judged });
  const standings = async () => (await store.items({ limit: 100 })).rows.map(({ standing }) => standing);
  expect(await standings()).not.toContain(undefined);
  const [{ step }] = (await store.steps({ limit: 1 })).rows;
  const byHash = async () => (await store.steps({ limit: 1, search: step.plan.hash })).rows;
  expect(await byHash()).toEqual([]);
  while (await store.rebuildOutdated());
  expect(await byHash()).toMatchObject([{ id: step.id }]);
  const upgraded = await standings();
  // From the events alone, as today's rules fold them.
  expect(await store.rebuild()).toBe(states.cursor);
  expect(await standings()).toEqual(upgraded);
  expect(await statesOf(store)).toMatchObject(states);
});
