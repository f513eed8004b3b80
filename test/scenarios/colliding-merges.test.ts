import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" };

it("sends one merge at a time where they collide, and a pause stops those that wait their turn", async () => {
  const world = await createWorld();
  for (let count = 0; count < 3; count += 1) await world.file();
  await world.settle();

  const { forge } = world.engine;
  const repo = forge.repo.bind(forge);
  const sent = [];
  forge.mergesCollide = true;
  forge.repo = (name) => ({
    ...repo(name),
    async merge(...args) {
      sent.push("begins");
      if (sent.length === 1) await world.operations.order(ADMIN, { do: "pause", repo: REPO });
      await repo(name).merge(...args);
      sent.push("ends");
    },
  });
  async function approveAll() {
    for (const { id } of await world.inbox()) await world.operations.answer(ADMIN, { id, verb: "approve" });
    await world.settle();
  }
  await approveAll();
  expect(sent).toEqual(["begins", "ends"]);

  await world.operations.order(ADMIN, { do: "resume", repo: REPO });
  await world.settle();
  await approveAll();
  expect(sent).toEqual(Array(3).fill(["begins", "ends"]).flat());
});
