import { budgetId, budgetStream, DAY, HOUR, issueId, plus } from "@checkweigh/domain";
import { describe, expect, it, vi } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const costing = (usd, tokens, result) => ({ end: { result, usage: { usd, tokens, estimated: false } } });
const today = async (world) =>
  (await world.store.load(budgetStream, budgetId(REPO, world.engine.clock.now()))).state;
/** Each issue gets one run, and then waits for a person to allow its branch. */
const TRIAGE_ONLY = { risk: { label: "medium" } };

/** So that no scenario straddles midnight, when the day's budget renews. */
async function worldAtNoon(options) {
  const world = await createWorld(options);
  world.skip((DAY * 1.5 - (Date.now() % DAY)) % DAY);
  return world;
}

describe("the day's budget", () => {
  it("is never passed by ten agents at once, and renews the next day", async () => {
    const world = await worldAtNoon({
      agents: 10,
      policy: { ...TRIAGE_ONLY, budget: { run: { usd: 1 }, day: { usd: 3.5 } } },
      agent: () => costing(0.75, 10),
    });
    for (let count = 0; count < 10; count += 1) await world.file();
    await world.settle();
    world.skip(HOUR);
    await world.settle();

    // The fourth fits only once earlier runs have given back what they did not use.
    expect(world.turns).toHaveLength(4);
    expect(await today(world)).toEqual({ repo: REPO, settled: { usd: 3, tokens: 40 }, reserved: {} });
    const waiting = await world.store.unfinishedItems({ waitingFor: ["budget"] });
    expect(waiting).toHaveLength(6);
    expect(await world.state(waiting[0].number)).toMatchObject({ agent: null, failures: 0 });

    world.skip(DAY);
    await world.settle();
    expect(world.turns).toHaveLength(8);
  });

  it("is charged all that a run reports past its cap, and starts nothing more", async () => {
    const world = await worldAtNoon({
      agents: 1,
      policy: { budget: { run: { tokens: 100 }, day: { tokens: 300 } } },
      agent: () => costing(0, 250),
    });
    const issue = await world.file();
    await world.settle();
    expect(world.turns).toHaveLength(1);
    expect((await today(world)).settled.tokens).toBe(250);
    expect((await world.state(issue)).wait.summary).toBe(
      "The day's budget is spent. It renews at 00:00 UTC.",
    );
  });
});

describe("an issue's budget", () => {
  it.each(["usd", "tokens"])("in %s stops it before a run that could pass it", async (unit) => {
    const world = await worldAtNoon({
      policy: {
        proposal: { when: "always", rounds: 9 },
        budget: { run: { [unit]: 10 }, issue: { [unit]: 25 } },
      },
      agent: () => costing(...(unit === "usd" ? [9, 0] : [0, 9]), { proposal: "Do it.", verdict: "reject" }),
    });
    const issue = await world.file();
    await world.settle();
    expect(world.turns.map(({ cap }) => cap[unit])).toEqual([10, 10]);
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high", issue }]);

    await world.answer(issue, "approve");
    expect(world.turns).toHaveLength(5);
    expect((await world.state(issue)).step).toMatchObject({
      status: "awaiting",
      plan: { transition: "extend.budget" },
    });
  });
});

describe("a worker that dies", () => {
  it.each([
    ["before its run is settled has it charged in full", "budget.settled", 2.5],
    ["between settling its run and ending it leaves no reservation", "run.ended", 1],
  ])("%s", async (_, lastWords, usd) => {
    const world = await worldAtNoon({
      policy: { ...TRIAGE_ONLY, budget: { run: { usd: 2 } } },
      agent: () => costing(0.5, 10),
    });
    const append = world.store.append.bind(world.store);
    const dying = vi.spyOn(world.store, "append").mockImplementation(async (stream, id, batch) => {
      if (batch.events[0].type === lastWords) throw new Error("Died.");
      return append(stream, id, batch);
    });
    const issue = await world.file();
    await expect(world.settle()).rejects.toThrow("Died.");
    dying.mockRestore();
    world.restart();
    await world.store.wake([{ id: issueId(REPO, issue) }]);
    await world.settle();

    expect(await world.state(issue)).toMatchObject({
      failures: 0,
      runs: [
        { report: { failure: { cause: "lost" }, usage: { usd: 2, tokens: 10_000_000, estimated: true } } },
        { report: { failure: null } },
      ],
    });
    const { settled, reserved } = await today(world);
    expect([settled.usd, reserved]).toEqual([usd, {}]);
  });

  it("in the run of an abandoned issue has it charged in full", async () => {
    const world = await worldAtNoon({ policy: { ...TRIAGE_ONLY, budget: { run: { usd: 2 } } } });
    const id = issueId(REPO, await world.file());
    world.agent = async () => {
      await world.operations.answer(
        { kind: "person", name: "maintainer", role: "operator" },
        { id, verb: "abandon" },
      );
      vi.spyOn(world.store, "append").mockRejectedValue(new Error("Died."));
    };
    await expect(world.settle()).rejects.toThrow("Died.");
    world.store.append.mockRestore();
    world.restart();
    expect(await world.store.unfinishedItems()).toMatchObject([{ id }]);
    await world.settle();

    expect(await world.store.item(id)).toMatchObject({ outcome: "abandoned", usd: 2 });
    const { settled, reserved } = await today(world);
    expect([settled.usd, reserved]).toEqual([2, {}]);
  });
});

describe("a runner", () => {
  const limited = (world) => ({
    end: {
      status: "usageLimit",
      message: "Limit reached.",
      resetsAt: plus(world.engine.clock.now(), 3 * HOUR),
    },
  });

  it("at its usage limit rests until the reset, across a restart, and uses up no retry", async () => {
    const world = await createWorld({ policy: { ...TRIAGE_ONLY, limits: { failures: 1, runs: 1 } } });
    world.agent = () => limited(world);
    const first = await world.file();
    await world.settle();
    world.agent = usualAgent;
    world.restart();
    world.skip(2 * HOUR);
    const second = await world.file();
    await world.store.wake([{ id: issueId(REPO, first) }]);
    await world.settle();

    expect(world.turns).toHaveLength(1);
    expect(await world.inbox()).toEqual([]);
    for (const issue of [first, second])
      expect(await world.state(issue)).toMatchObject({
        failures: 0,
        agent: null,
        wait: { reason: "runner" },
      });

    world.skip(HOUR);
    await world.settle();
    for (const issue of [first, second]) expect((await world.state(issue)).stage).toBe("ready");
  });

  it("hands over to the fallback until the reset", async () => {
    const world = await createWorld({ policy: { ...TRIAGE_ONLY, fallbackRunner: "codex" } });
    world.agent = () => (world.turns.length === 1 ? limited(world) : undefined);
    await world.file();
    await world.settle();
    world.skip(3 * HOUR);
    await world.file();
    await world.settle();
    expect(world.turns.map(({ issue, runner }) => `${issue} ${runner}`)).toEqual([
      "1 claude",
      "1 codex",
      "2 claude",
    ]);
  });

  it("that cannot log in is paused, with one inbox entry however many issues wait", async () => {
    const world = await createWorld({
      policy: TRIAGE_ONLY,
      agent: () => ({ end: { status: "loginFailed", message: "The key is revoked." } }),
    });
    const issues = [await world.file(), await world.file()];
    await world.settle();
    const tries = world.turns.length;
    world.skip(2 * DAY);
    await world.store.wake([{ waitingFor: "runner" }]);
    await world.settle();
    expect(world.turns).toHaveLength(tries);
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", issue: null, summary: "The runner claude is paused. The key is revoked." },
    ]);

    world.agent = usualAgent;
    await world.answer(null, "retry");
    for (const issue of issues)
      expect(await world.state(issue)).toMatchObject({ stage: "ready", failures: 0 });
  });
});
