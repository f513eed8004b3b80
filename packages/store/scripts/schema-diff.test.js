import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { expect, it } from "vitest";
import { schemaDiff } from "./schema-diff.js";

it("finds no drift between the migrations and the schema", async () => {
  expect(await schemaDiff((await createTestDatabase()).url)).toBeNull();
});

it("sees what a database lacks", async () => {
  const { url } = await createTestDatabase({ migrated: false });
  expect(await schemaDiff(url)).toContain('CREATE TABLE "events"');
});
