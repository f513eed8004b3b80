import { describe, expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

/** Made up, and put together here so that no scanner takes this file for a leak. */
const TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
const CASES = [
  ["protectedPath", "critical", { ".github/workflows/ci.yml": "on: push\n" }],
  ["secret", "critical", { "config.js": `export const token = "${TOKEN}";\n` }],
  ["largeDiff", "medium", { "long.txt": "line\n".repeat(21) }],
  ["deleteTests", "medium", { "cart.test.js": null }],
];
const OPTIONS = { files: { "cart.test.js": "check();\n" } };

async function expectAsked(world, issue, transition, code, risk) {
  expect((await world.state(issue)).step).toMatchObject({
    status: "awaiting",
    plan: { transition, risk, reasons: expect.arrayContaining([expect.objectContaining({ code, risk })]) },
  });
}

describe("a diff", () => {
  it("of an agent's is graded before it is pushed, and again before it is merged", async () => {
    const world = await createWorld({
      ...OPTIONS,
      policy: { limits: { diffLines: 20 }, risk: { merge: "low" } },
      agent({ role, issue, write }) {
        if (role === "implement")
          for (const [path, text] of Object.entries(CASES[issue - 1][2])) write(path, text);
      },
    });
    for (const [title] of CASES) await world.file({ title });
    await world.settle();
    for (const [index, [code, risk]] of CASES.entries())
      await expectAsked(world, index + 1, "publish", code, risk);
    expect(new Set((await world.rest("GET", "/branches")).map(({ commit }) => commit.sha)).size).toBe(1);
    expect(JSON.stringify(await world.store.events(0, 10_000))).not.toContain(TOKEN);

    await expect(world.answer(1, "approve")).rejects.toThrow("written reason");
    await expect(world.answer(1, "approve", "Read it.", "approver")).rejects.toThrow("admin role");
    await world.answer(1, "approve", "Read it.");
    await expectAsked(world, 1, "merge", "protectedPath", "critical");
  });

  it("of a person's is graded before it is merged", async () => {
    const world = await createWorld({
      ...OPTIONS,
      policy: { limits: { diffLines: 20 }, risk: { merge: "medium" } },
    });
    const issue = await world.file();
    await world.settle();
    for (const [code, risk, files] of CASES.toReversed()) {
      world.sim.commit(REPO, { branch: "agent001/1", files });
      await world.settle();
      await expectAsked(world, issue, "merge", code, risk);
    }
  });
});
