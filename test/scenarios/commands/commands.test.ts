import {
  COMMAND_KINDS,
  compareTrees,
  DEFAULT_POLICY,
  isInEffect,
  itemStream,
  kindOf,
  predict,
} from "@checkweigh/domain";
import fc from "fast-check";
import { expect, it } from "vitest";
import { handle } from "../../../packages/engine/src/commands/handlers";
import { createWorld, REPO } from "../world/world";
import { CASES, stage } from "./cases";

/** These write nothing to the forge. */
const LOCAL = ["agent.run", "git.removeWorktree"];
const policy = { ...DEFAULT_POLICY, project: { number: 1, field: "Status" } };

const sample = fc.record({
  label: fc.constantFrom("route:review", "needs review", "a/b?c#d", "100%", "バグ"),
  text: fc.string({ unit: "grapheme", minLength: 1, maxLength: 30 }).map((text) => `Text ${text}.`),
  status: fc.constantFrom("Ready", "In progress", "Done"),
  method: fc.constantFrom("squash", "merge", "rebase"),
});

async function expectPredicted({ sim, engine }, { item, branch }, command) {
  const forge = engine.forge.repo(REPO);
  const state = itemStream.initialState(item);
  const look = async () => {
    const { number } = state.key;
    const reading = branch
      ? await forge.readIssue(number, { branch, projects: true })
      : { ...(await forge.readDiscussion(number)), recentIssues: [] };
    return kindOf(state.key).tree(reading, state, policy);
  };
  const step = { plannedAt: engine.clock.now(), input: { mark: { editedAt: null } } };
  const execute = () => handle(command, { engine, state, step });
  const before = await look();
  const outcomes = predict([command], before);
  expect(isInEffect(command, before), "in effect before it was sent").toBe(false);

  const drop = sim.inject({ when: ({ isWrite }) => isWrite, effect: "drop", times: 100 });
  // Where one write rests on another, GitHub refuses the second.
  await execute().catch((error) => expect(error.name, error.message).toBe("Refused"));
  drop.remove();
  expect(drop.hits, "writes").toBeGreaterThan(0);
  expect(compareTrees(outcomes, await look()).pass, "passes though it was dropped").toBe(false);

  await execute();
  await sim.idle();
  expect(compareTrees(outcomes, await look()).bestMatch.diffs).toEqual([]);
}

it("has a case for every command", () => {
  expect([...Object.keys(CASES), ...LOCAL].sort()).toEqual(COMMAND_KINDS.toSorted());
});

it.each(Object.keys(CASES))(
  "%s: its prediction accepts the write, and rejects a dropped one",
  async (kind) => {
    const world = await createWorld({
      ci: ({ attempt }) => [{ name: "ci", conclusion: attempt === 1 ? "failure" : "success", log: "A log." }],
    });
    world.sim.addUser("reviewer", "write");
    world.sim.createProject({ owner: "acme", fields: { Status: ["Ready", "In Progress", "Done"] } });

    await fc.assert(
      fc.asyncProperty(sample, async (values) => {
        const staged = await stage(world, values);
        const { shownBy, ...fields } = await CASES[kind](staged);
        await expectPredicted(world, { ...staged, ...shownBy }, { kind, ...fields });
      }),
      { seed: 3, numRuns: 6, endOnFailure: true },
    );
  },
);
