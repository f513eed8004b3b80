import { COMMAND_KINDS } from "@checkweigh/domain";
import { arrangeCommand, COMMAND_CASES, prepare, setStage } from "@checkweigh/selftest";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratchOn } from "../../forge/github-scratch";
import { createWorld, REPO } from "../world/world";

/** These write nothing to the forge. */
const LOCAL = ["agent.run", "git.removeWorktree"];

const sample = fc.record({
  label: fc.constantFrom("route:review", "needs review", "a/b?c#d", "100%", "バグ"),
  text: fc.string({ unit: "grapheme", minLength: 1, maxLength: 30 }).map((text) => `Text ${text}.`),
  status: fc.constantFrom("Ready", "In progress", "Done"),
  method: fc.constantFrom("squash", "merge", "rebase"),
});

async function expectPredicted(sim, { execute, verify }) {
  const drop = sim.inject({ when: ({ isWrite }) => isWrite, effect: "drop", times: 100 });
  // Where one write rests on another, GitHub refuses the second.
  await execute().catch((error) => expect(error.name, error.message).toBe("Refused"));
  drop.remove();
  expect(drop.hits, "writes").toBeGreaterThan(0);
  await expect(verify(), "passes though it was dropped").rejects.toThrow("against the prediction");

  await execute();
  await verify();
}

it("has a case for every command", () => {
  expect([...Object.keys(COMMAND_CASES), ...LOCAL].sort()).toEqual(COMMAND_KINDS.toSorted());
});

it.each(Object.keys(COMMAND_CASES))(
  "%s: its prediction accepts the write, and rejects a dropped one",
  async (kind) => {
    const { sim, engine } = await createWorld();
    const project = sim.createProject({
      owner: "acme",
      fields: { Status: ["Ready", "In Progress", "Done"] },
    });
    const scratch = {
      ...scratchOn(sim, REPO, engine.forge, sim.app().login),
      createProject: async () => project.number,
    };

    await fc.assert(
      fc.asyncProperty(sample, async ({ method, ...values }) => {
        const stage = await setStage(engine, { ...(await prepare(scratch)), method }, values);
        await expectPredicted(sim, await arrangeCommand(kind, stage));
      }),
      { seed: 3, numRuns: 6, endOnFailure: true },
    );
  },
);
