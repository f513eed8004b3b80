import { issueId, repoId, repoStream } from "@checkweigh/domain";
import { enrol, noteFailure } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { send } from "../../packages/engine/src/log/send";
import { connectRepo } from "../../packages/engine/src/setup/connect-repo";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" } as const;

function writesFromNow(world) {
  const writes = [];
  world.sim.onExchange(({ isWrite, route }) => isWrite && writes.push(route));
  return writes;
}

async function expectAtRest({ store }) {
  expect([await store.inbox(), await store.unfinishedItems(), await store.repos()]).toEqual([[], [], []]);
  expect((await store.agents()).filter(({ item }) => item)).toEqual([]);
}

it("ends a run, an approval and a queued issue, writes nothing more, and starts only new work once connected again", async () => {
  const world = await createWorld({ agents: 1 });
  const { operations, store } = world;
  await store.setSecret(REPO, "NPM_TOKEN", "for a test");
  const offered = await world.file();
  await world.settle();
  const [approval] = await world.inbox();
  expect(await operations.disconnect({ ...ADMIN, role: "approver" }, REPO)).toMatchObject({
    refused: "forbidden",
  });
  expect([await world.inbox(), await store.secretNames(REPO)]).toEqual([[approval], ["NPM_TOKEN"]]);

  const running = await world.file();
  let queued, report, writes, wasCancelled;
  world.agent = async (turn) => {
    if (turn.role !== "implement") return;
    usualAgent(turn);
    queued = await world.file();
    await world.driver.drive(issueId(REPO, queued));
    report = await operations.disconnect(ADMIN, REPO);
    writes = writesFromNow(world);
    await world.driver.wakeDuringRun(issueId(REPO, running));
    wasCancelled = turn.signal.aborted;
  };
  await world.settle();
  expect(report).toEqual({
    ...{ repo: REPO, items: 3, runs: 1, inboxEntries: 1 },
    ...{ pulls: [2], queuedPulls: [], secrets: ["NPM_TOKEN"] },
  });
  expect(await operations.answer(ADMIN, { id: approval.id, verb: "approve" })).toMatchObject({ ok: false });

  world.restart();
  await enrol(world.engine, { repos: [REPO] });
  await world.loop.sweep(REPO);
  await world.settle();
  await expectAtRest(world);
  expect([writes, wasCancelled, await store.secretNames(REPO)]).toEqual([[], true, []]);
  expect(await world.trail(offered)).toContain("land: verified");
  expect(await store.offers(REPO)).toEqual([]);
  expect((await store.auditTrail({ limit: 50 })).rows.map(({ actor, text }) => `${actor}: ${text}`)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^maintainer: Repository disconnected/),
      expect.stringMatching(/^maintainer: Removed the secret NPM_TOKEN/),
    ]),
  );

  world.agent = usualAgent;
  const meanwhile = await world.file();
  const connection = { actor: ADMIN, credential: world.engine.settings.credential, name: REPO };
  expect(await connectRepo(world.engine, { ensureLabels: async () => {} }, connection)).toMatchObject({
    was: "disconnected",
  });
  await world.settle();
  expect((await world.inbox()).map(({ issue }) => issue)).toEqual([meanwhile]);
  for (const issue of [offered, running, queued])
    expect((await world.state(issue)).outcome).toBe("disconnected");

  await world.say(offered, "/lfg");
  await world.settle();
  await world.answer(offered, "approve");
  expect(await world.state(offered)).toMatchObject({ outcome: "merged", work: { delivery: { pull: 2 } } });
});

it("names what it leaves in a merge queue, and clears the entries and alarms of a repository that is gone", async () => {
  const world = await createWorld({
    rules: { mergeQueue: true, requiredChecks: ["ci"] },
    policy: { risk: { merge: "low" } },
  });
  world.sim.holdMergeQueue(REPO);
  await world.file();
  await world.settle();
  const deleted = await world.file();
  await world.settle();
  const { node_id: id } = await world.issue(deleted);
  await world.sim.as().graphql(`mutation { deleteIssue(input: {issueId: "${id}"}) { clientMutationId } }`);
  await world.settle();
  await expect(world.operations.nextPrompts(issueId(REPO, deleted))).rejects.toThrow(
    "deleted or transferred",
  );
  await expect(world.operations.nextPrompts(issueId(REPO, 999))).rejects.toThrow(
    `${REPO} has no issue #999. Check the number.`,
  );

  world.sim.inject({ effect: { status: 404, message: "Not Found" }, times: Infinity });
  await world.loop.sweep(REPO);
  await noteFailure(world.engine, { about: "poll", repo: REPO }, new Error("Not Found"), 0);
  expect(new Set((await world.inbox()).map(({ stream }) => stream))).toEqual(
    new Set([issueId(REPO, deleted), repoId(REPO), "alarms"]),
  );

  world.sim.calls.reset();
  expect(await world.operations.disconnect(ADMIN, REPO)).toMatchObject({ queuedPulls: [2], inboxEntries: 3 });
  await world.loop.sweep(REPO);
  await world.settle();
  await expectAtRest(world);
  expect(world.sim.calls.total).toBe(0);
});

it("stops a step halfway, and the loop ends the work, when the server died just after recording the disconnection", async () => {
  const world = await createWorld();
  await world.file();
  await world.settle();
  const cutOff = await world.file();
  const { append } = world.store;
  let writes;
  world.store.append = async (stream, id, given) => {
    const appended = await append(stream, id, given);
    if (!writes && id === issueId(REPO, cutOff) && given.events[0].type === "command.ended") {
      writes = writesFromNow(world);
      await send(world.engine, repoStream, repoId(REPO), { type: "disconnect" }, ADMIN);
    }
    return appended;
  };
  await world.settle();
  expect((await world.state(cutOff)).outcome).toBe("disconnected");

  await world.loop.sweep(REPO);
  await expectAtRest(world);
  expect(writes).toEqual([]);
});
