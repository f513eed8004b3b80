import { issueId } from "@checkweigh/domain";
import { setShadow } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" };

/** Also shows that asking wrote nothing, here or on GitHub. */
async function ask(world, issue) {
  const id = issueId(REPO, issue);
  const writes = [];
  const stop = world.sim.onExchange(({ isWrite, route }) => isWrite && writes.push(route));
  const { length } = await world.store.history(id);
  const next = await world.operations.nextPrompts(id);
  stop();
  expect([writes, (await world.store.history(id)).length]).toEqual([[], length]);
  return next;
}

const asGiven = ({ role, runner, prompt, files }) => ({ role, runner, prompt, files, reviewer: null });

it("gives an issue that is not started, or in shadow mode, the very prompt and files of its first run", async () => {
  const prompts = { triage: { replace: "Size it our way." }, implement: "Be brief." };
  const world = await createWorld({ policy: { prompts } });
  await world.file({ title: "Background", labels: [] });
  const issue = await world.file({ body: "See #1.", labels: ["bug"] });
  const unstarted = await ask(world, issue);
  expect(unstarted.note).toContain("if started now");

  await setShadow(world.engine, ADMIN, REPO, true);
  await world.rest("POST", `/issues/${issue}/labels`, { labels: ["route:ready"] });
  await world.settle();
  const shadowed = await ask(world, issue);
  expect([shadowed.note, world.turns]).toEqual([expect.stringContaining("Shadow mode"), []]);

  await setShadow(world.engine, ADMIN, REPO, false);
  await world.settle();
  const [triage, implement] = world.turns;
  expect([unstarted.runs, shadowed.runs]).toEqual(Array(2).fill([asGiven(triage)]));
  expect(triage.prompt).toMatch(
    /^Size it our way\.[^]*no access to GitHub[^]*See #1[^]*`size` is[^]*issue-1\.md/,
  );
  expect(triage.prompt).not.toContain("Read the code");
  expect(implement.prompt).toMatch(/^Implement this issue[^]*Be brief\.$/m);
});

it("sees past a pause, and the writing of an approved proposal, to the first implementing run", async () => {
  const world = await createWorld({
    policy: { proposal: { when: "always" } },
    agent: (turn) =>
      turn.role === "propose" ? { proposal: "Use cents.", todos: ["Parse"] } : usualAgent(turn),
  });
  const issue = await world.file({ body: "Totals are off." });
  await world.settle();
  expect(await ask(world, issue)).toEqual({
    runs: [],
    note: "No run is next. The reviewers approved the proposal.",
  });

  await world.operations.order(ADMIN, { do: "pause", repo: REPO });
  await world.answer(issue, "approve");
  const { runs, note } = await ask(world, issue);
  expect(note).toContain("Paused");
  await world.operations.order(ADMIN, { do: "resume", repo: REPO });
  await world.settle();
  expect(runs).toEqual([asGiven(world.turns.find(({ role }) => role === "implement"))]);
});

it("gives a stuck or stopped issue the prompt that a retry brings, and says when none is next", async () => {
  const world = await createWorld({
    agent: (turn) =>
      turn.role === "implement" ? { end: { status: "failed", message: "No disk." } } : undefined,
  });
  const issue = await world.file();
  await world.settle();
  const stuck = await ask(world, issue);
  expect(stuck.note).toContain("failed in a row");
  await world.say(issue, "/stop");
  await world.settle();
  const stopped = await ask(world, issue);
  expect(stopped.note).toContain("Stopped by maintainer");

  world.agent = usualAgent;
  await world.say(issue, "/retry");
  await world.settle();
  expect([stuck.runs, stopped.runs]).toEqual(Array(2).fill([asGiven(world.turns.at(-1))]));
  expect(await ask(world, issue)).toEqual({
    runs: [],
    note: expect.stringMatching(/^No run is next\. .*Merge/),
  });
  await world.answer(issue, "approve");
  expect(await ask(world, issue)).toEqual({ runs: [], note: "No run is next. It is not being worked on." });
  await expect(ask(world, 99)).rejects.toMatchObject({ name: "Refused" });
});

it("gives a queued issue its prompt, and a running one that of its run", async () => {
  const seen = {};
  const world = await createWorld({
    agents: 1,
    async agent(turn) {
      if (turn.issue === 1 && turn.role === "implement") {
        await world.file();
        await world.driver.drive(issueId(REPO, 2));
        seen.running = await world.operations.nextPrompts(issueId(REPO, 1));
        seen.queued = await ask(world, 2);
      }
      return usualAgent(turn);
    },
  });
  await world.file();
  await world.settle();
  expect(seen).toEqual({
    running: { runs: [asGiven(world.turns[1])], note: expect.stringContaining("under way") },
    queued: { runs: [asGiven(world.turns[2])], note: expect.stringContaining("Queued") },
  });
});
