import { issueId, issueStream } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

it("the log gives an issue's state at any event, and what another policy would have decided", async () => {
  const world = await createWorld();
  const issue = await world.file();
  await world.settle();
  const item = issueId(REPO, issue);
  const waiting = await world.store.load(issueStream, item);
  await world.answer(issue, "approve");
  const history = await world.store.history(item);

  const states = await Promise.all(history.map(({ version }) => world.operations.stateAt(item, version)));
  expect(states[waiting.version - 1]).toEqual(waiting.state);
  expect(states.at(-1)).toEqual((await world.store.load(issueStream, item)).state);
  expect([...new Set(states.map(({ stage }) => stage))].join(" ")).toBe(
    "backlog triage ready assigned working landed merged",
  );

  const changedBy = async (policy) => (await world.operations.whatIf(policy, {})).changed;
  const onlyPaths = (glob) => `risk: { rules: [{ merge: low, when: { onlyPaths: ["${glob}"] } }] }`;
  expect(await world.operations.whatIf("", {})).toEqual({ steps: 8, changed: [] });
  expect(await changedBy(onlyPaths("docs/**"))).toEqual([]);
  expect(await changedBy(onlyPaths("*.txt"))).toMatchObject([
    {
      item,
      was: { effect: "asks", risk: "high", summary: "Merge #2 into main" },
      wouldBe: { effect: "runs", risk: "low", summary: "Merge #2 into main" },
    },
  ]);
  expect((await changedBy('protectedPaths: ["*.txt"]')).map(({ wouldBe }) => wouldBe.risk)).toEqual([
    "critical",
    "critical",
  ]);
  expect((await world.operations.whatIf("", { since: "2999-01-01T00:00:00Z" })).steps).toBe(0);
  await expect(world.operations.whatIf("tests: []\nrsk: {}", {})).rejects.toThrow(/^Line 2: /);
  expect(await world.store.history(item)).toHaveLength(history.length);
});
