import { repoId, repoStream } from "@checkweigh/domain";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { expect, it, onTestFinished } from "vitest";
import { createStore } from "../store";

it("pages through people's events and audit notes as one list, without the system's events", async () => {
  const database = await createTestDatabase();
  const store = createStore({ url: database.url, secret: "0".repeat(32) });
  onTestFinished(() => store.close().then(() => database.drop()));
  const append = (version, actor, at, ...types) =>
    store.append(repoStream, repoId("acme/shop"), {
      version,
      actor,
      at,
      events: types.map((type) => ({ type })),
    });
  const maintainer = { kind: "person", name: "maintainer", role: "admin" };
  await append(0, maintainer, "2020-01-01T00:00:00.000Z", "repo.connected", "repo.shadowStarted");
  await append(2, { kind: "system", name: "checkweigh" }, "2020-01-02T00:00:00.000Z", "repo.resumed");
  await store.audit({ actor: "reviewer", kind: "tokens", text: "Made the API token ci" });

  const first = await store.auditTrail({ limit: 2 });
  const second = await store.auditTrail({ limit: 2, after: first.next });
  expect(
    [...first.rows, ...second.rows].map(({ actor, kind, text, stream }) => [actor, kind, text, stream]),
  ).toEqual([
    ["reviewer", "tokens", "Made the API token ci", null],
    ["maintainer", "setup", "Shadow mode turned on", "repo:acme/shop"],
    ["maintainer", "setup", "Repository connected", "repo:acme/shop"],
  ]);
  expect(second.next).toBeNull();
  expect((await store.auditTrail({ limit: 9, kind: "tokens" })).rows).toEqual([first.rows[0]]);
  expect((await store.auditTrail({ limit: 9, kind: "work" })).rows).toEqual([]);
});
