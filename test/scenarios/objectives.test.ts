import { MINUTE } from "@checkweigh/domain";
import { createOperations, setShadow } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const maintainer = { kind: "person", name: "maintainer", role: "admin" };
const FILING = { method: "POST", path: "/repos/*/*/issues" };

/** Each submission comes through a process of its own, which waits on the world's clock. */
function propose(world, text = "Add a cart") {
  const clock = { ...world.engine.clock, sleep: async (ms) => world.skip(ms) };
  return createOperations({ ...world.engine, clock }).propose(maintainer, REPO, text);
}
const titles = async (world) => (await world.rest("GET", "/issues?state=all")).map(({ title }) => title);

describe("an objective that is submitted twice", () => {
  it("files one issue, and gets one proposal", async () => {
    const world = await createWorld();
    let second;
    // The second comes while the first has been carried out, but not answered.
    world.sim.inject({ ...FILING, after: async () => void (second = await propose(world)) });
    const first = await propose(world);
    await world.settle();

    expect([second, await propose(world)]).toEqual([first, first]);
    expect(await titles(world)).toEqual(["Add a cart"]);
    expect(await world.inbox()).toMatchObject([{ kind: "proposal", issue: first.issue }]);
  });

  it("is told to wait while the first write is on its way", async () => {
    const world = await createWorld();
    let second;
    world.sim.inject({ ...FILING, before: async () => void (second = await propose(world).catch(String)) });
    await propose(world);

    expect(second).toMatch(/^Unavailable: This objective was sent to the forge a moment ago/);
    expect(await titles(world)).toEqual(["Add a cart"]);
  });

  it("finds the issue by its marker after a lost reply", async () => {
    const world = await createWorld();
    world.sim.inject({ ...FILING, effect: "loseReply" });
    await expect(propose(world)).rejects.toMatchObject({ name: "Unavailable" });
    world.skip(30 * MINUTE);

    expect(await propose(world)).toMatchObject({ issue: 1 });
    await world.settle();
    expect(await titles(world)).toEqual(["Add a cart"]);
    expect(await world.inbox()).toMatchObject([{ kind: "proposal", issue: 1 }]);
  });

  it("is sent again at once after a refusal, and after an unknown result only once the lag has passed", async () => {
    const world = await createWorld();
    world.sim.inject({ ...FILING, effect: { status: 422, message: "No." } });
    await expect(propose(world)).rejects.toMatchObject({ name: "Refused" });
    world.sim.inject({ ...FILING, effect: { status: 502 } });
    await expect(propose(world)).rejects.toThrow("502");
    await expect(propose(world)).rejects.toThrow("may yet appear");
    world.skip(2 * MINUTE);

    await propose(world);
    expect(await titles(world)).toEqual(["Add a cart"]);
  });

  it("is a new request after ten minutes, or once its issue is closed", async () => {
    const world = await createWorld();
    await propose(world);
    world.skip(11 * MINUTE);
    expect(await propose(world)).toMatchObject({ issue: 2 });

    await world.settle();
    await world.rest("PATCH", "/issues/2", { state: "closed" });
    await world.settle();
    expect(await propose(world)).toMatchObject({ issue: 3 });
  });
});

describe("an objective's issue counts against the write limits", () => {
  async function expectOneWriteAnHour(world) {
    await propose(world, "First");
    await expect(propose(world, "Second")).rejects.toMatchObject({
      message: expect.stringContaining("The limit on writes to the forge is reached"),
      retryAt: expect.any(String),
    });
    expect(await titles(world)).toEqual(["First"]);
    world.skip(64 * MINUTE);
    expect(await propose(world, "Second")).toMatchObject({ issue: 2 });
  }

  it("that the server sets", async () => {
    await expectOneWriteAnHour(
      await createWorld({ env: { CHECKWEIGH_PACING: "true", CHECKWEIGH_WRITE_LIMITS: "1/3600" } }),
    );
  });

  it("of the forge, where the server sets none", async () => {
    const world = await createWorld({ env: { CHECKWEIGH_PACING: "true" } });
    const { forge } = world.engine;
    forge.capabilities = { ...forge.capabilities, writeLimits: [{ most: 1, spanMs: 60 * MINUTE }] };
    await expectOneWriteAnHour(world);
  });
});

describe("in shadow mode an objective is refused", () => {
  it("by the dashboard's switch", async () => {
    const world = await createWorld();
    await setShadow(world.engine, maintainer, REPO, true);
    await expect(propose(world)).rejects.toThrow(/is in shadow mode.*Turn shadow mode off/);
    expect(await titles(world)).toEqual([]);
  });

  it("by the policy", async () => {
    const world = await createWorld({ policy: { shadow: true } });
    await expect(propose(world)).rejects.toThrow(/is in shadow mode.*\.checkweigh\.yml/);
    expect(await titles(world)).toEqual([]);
  });
});
