import { outcomeOf } from "@checkweigh/domain";
import { createOperations, setShadow, Unavailable } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import { reportCheck } from "./ports/github/checks";
import { REPO } from "./ports/github/hub";
import { addLabel, comment, removeLabel, setBody } from "./ports/github/issue-writes";
import { ITEM, open } from "./scene";
import { ADMIN } from "./world/operator";

it("does not repeat a write whose reply was lost, once a person has undone it", async () => {
  const scene = await open();
  const { hub, items, maintainer, viewer } = scene.world;
  let added = 0;
  scene.beforeWrite = (method) => {
    if (method !== "addLabel" || ++added > 1) return;
    hub.write(viewer, (scope) => addLabel(scope, 1, "agent001"));
    hub.write(maintainer, (scope) => removeLabel(scope, 1, "agent001"));
    throw new Unavailable("GitHub answered 502.");
  };
  let next = { do: "plan" };
  while (items.get(ITEM)?.stage !== "assigned") next = await scene.take(next);
  expect([added, items.get(ITEM).seen.step.status]).toEqual([1, "overtaken"]);
});

it.each(["/retry", "/approve"])("answers %s on a finished issue once shadow mode has ended", async (word) => {
  const scene = await open();
  const { hub, maintainer, tables } = scene.world;
  const goOn = async () => {
    let next = { do: "plan" };
    while (next.do !== "done" && next.do !== "wait") next = await scene.take(next);
  };
  await scene.take(await scene.take(await scene.take({ do: "plan" })));
  await createOperations(scene.engine).answer(ADMIN, { id: ITEM, verb: "abandon" });
  await goOn();
  await setShadow(scene.engine, ADMIN, REPO, true);
  hub.write(maintainer, (scope) => comment(scope, 1, word));
  await goOn();
  tables.takeOutbox();

  await setShadow(scene.engine, ADMIN, REPO, false);
  expect(tables.takeOutbox()).toContain(ITEM);
  await goOn();
  expect(hub.site.issues[1].comments.at(-1).body).toContain(`\`${word}\` was not done`);
});

it("looks again at an item that waits for something else when shadow mode ends", async () => {
  const scene = await open();
  const { tables, items } = scene.world;
  await scene.take(await scene.take(await scene.take({ do: "plan" })));
  await createOperations(scene.engine).answer(ADMIN, { id: ITEM, verb: "stop" });
  await setShadow(scene.engine, ADMIN, REPO, true);
  for (let next = { do: "plan" }; next.do !== "wait";) next = await scene.take(next);
  expect(items.get(ITEM).wait.reason).toBe("parked");
  tables.takeOutbox();

  await setShadow(scene.engine, ADMIN, REPO, false);
  expect(tables.takeOutbox()).toContain(ITEM);
});

it("hears a hold label that is added while git compares the branch for its merge", async () => {
  const scene = await open({ merge: "low", checksMs: 1000, reviews: "none" });
  const { hub, maintainer, items, time } = scene.world;
  const git = scene.engine.workspace.repo();
  const { compare } = git;
  git.compare = (...args) => {
    if (items.get(ITEM).stage === "landed") {
      hub.write(maintainer, (scope) => addLabel(scope, 1, "do-not-merge"));
      time.ms += 30_000;
    }
    return compare(...args);
  };
  let next = { do: "plan" };
  for (let turns = 0; turns < 100 && next.do !== "wait" && next.do !== "done"; turns += 1) {
    const pull = hub.site.pulls[2];
    if (pull) hub.write(maintainer, (scope) => reportCheck(scope, pull.headSha, "ci", "passed"));
    next = await scene.take(next);
  }
  expect(items.get(ITEM).wait).toMatchObject({ reason: "label" });
  expect(hub.site.pulls[2].state).toBe("open");
});

describe("an error that ends an item's wait", () => {
  /** The item waits in shadow mode, with no timer. Each look that follows fails after `ms`. */
  async function failingAfter(ms) {
    const { world, engine, loop } = await open();
    await setShadow(engine, ADMIN, REPO, true);
    while ((await loop.plan(ITEM)).do !== "wait");
    world.tables.takeOutbox();
    engine.forge.repo().readIssue = async () => {
      world.time.ms += ms;
      throw new Unavailable("GitHub answered 503.");
    };
    return async () => {
      await loop.plan(ITEM);
      return world.tables.takeOutbox();
    };
  }

  it("wakes the item once if the workflow may have given up on the look", async () => {
    const look = await failingAfter(12_000);
    expect([await look(), await look(), await look()]).toEqual([[ITEM], [], []]);
  });

  it("wakes nothing if the look was quick", async () => {
    const look = await failingAfter(100);
    expect(await look()).toEqual([]);
  });
});

describe("a read that lags", () => {
  it("does not lose the start of an issue", async () => {
    const scene = await open();
    const { world, loop } = scene;
    await loop.sweep(REPO);
    expect(world.tables.takeOutbox()).toEqual([ITEM]);
    scene.stale = world.hub.versions[0];
    expect(await loop.plan(ITEM)).toEqual({ do: "done" });

    scene.stale = null;
    for (const woken of [[], [ITEM], [], [], [ITEM], []]) {
      world.time.ms += 3000;
      await loop.sweep(REPO);
      expect(world.tables.takeOutbox()).toEqual(woken);
    }
  });

  it("does not end a new issue as deleted, until the lag has passed", async () => {
    const scene = await open();
    const { world, loop, take } = scene;
    const first = await loop.plan(ITEM);
    await take(first);
    scene.stale = world.hub.versions[0];
    const next = await loop.verify(ITEM, first.step);
    expect([next, outcomeOf(world.items.get(ITEM))]).toMatchObject([{ do: "wait", ms: 5000 }, null]);

    await take(await take(next));
    expect(outcomeOf(world.items.get(ITEM))).toBe("gone");
  });

  it("does not drop in silence an issue whose /lfg is being taken", async () => {
    const scene = await open();
    const { world, loop, take } = scene;
    world.hub.write(world.maintainer, (scope) => {
      removeLabel(scope, 1, "route:ready");
      comment(scope, 1, "/lfg");
    });
    const first = await loop.plan(ITEM);
    await take(first);
    scene.stale = world.hub.versions[0];
    const next = await loop.verify(ITEM, first.step);
    expect(next).toMatchObject({ do: "wait", ms: 5000 });

    await take(await take(next));
    expect(world.tables.entriesAbout(1)).toMatchObject([
      { summary: expect.stringContaining("Work on it has ended") },
    ]);
  });

  it("does not pass a failed removal off as done", async () => {
    const scene = await open();
    const { hub, items } = scene.world;
    scene.beforeWrite = (method) => {
      if (method !== "changeLabels") return;
      scene.stale = hub.versions[1];
      throw new Unavailable("GitHub answered 503.");
    };
    let next = { do: "plan" };
    for (let turns = 0; turns < 100 && items.get(ITEM)?.stage !== "landed"; turns += 1) {
      if (next.do === "verify" || (next.do === "wait" && next.ms > 1000)) scene.stale = null;
      next = await scene.take(next);
    }
    expect(items.get(ITEM)).toMatchObject({ stage: "landed", hold: null });
    expect(hub.site.issues[1].labels).toEqual(["route:review"]);
  });

  it("does not pass a failed label off as added, by showing a time when it was last there", async () => {
    const scene = await open();
    const { hub, items, maintainer } = scene.world;
    let next = { do: "plan" };
    while (items.get(ITEM)?.stage !== "assigned") next = await scene.take(next);
    const labelled = hub.latest;
    hub.write(maintainer, (scope) => removeLabel(scope, 1, "agent001"));
    scene.beforeWrite = (method) => {
      if (method !== "addLabel" || scene.hasFailed) return;
      Object.assign(scene, { stale: labelled, hasFailed: true });
      throw new Unavailable("GitHub answered 503.");
    };
    for (let turns = 0; turns < 100 && items.get(ITEM).stage !== "landed"; turns += 1) {
      if (next.do === "verify" || (next.do === "wait" && next.ms > 1000)) scene.stale = null;
      next = await scene.take(next);
    }
    expect([scene.hasFailed, items.get(ITEM)]).toMatchObject([true, { stage: "landed", hold: null }]);
  });

  it("gives no verdict from before the step was planned", async () => {
    const scene = await open();
    const { world, loop, take } = scene;
    const before = world.hub.latest;
    world.time.ms += 2000;
    world.hub.write(world.maintainer, (scope) => setBody(scope, 1, "Please, in blue."));
    const verifying = await take(await loop.plan(ITEM));
    scene.stale = before;
    world.time.ms += 60_000;
    expect(await take(verifying)).toMatchObject({ do: "wait", summary: expect.stringContaining("older") });

    scene.stale = null;
    await take(verifying);
    expect(world.items.get(ITEM).step.status).toBe("verified");
  });

  it("is not written back as the body", async () => {
    const scene = await open();
    const { hub, items, maintainer, time } = scene.world;
    const unedited = hub.latest;
    time.ms += 2000;
    hub.write(maintainer, (scope) => setBody(scope, 1, "Please, in blue."));
    let next = { do: "plan" };
    while (items.get(ITEM)?.step.plan.transition !== "land") next = await scene.take(next);
    scene.beforeWrite = (method) => method === "changeLabels" && (scene.stale = unedited);

    expect(await scene.take(next)).toMatchObject({ summary: expect.stringContaining("an older body") });
    expect(hub.site.issues[1].body).toBe("Please, in blue.");
  });

  it.each([
    ["a stop", (engine) => createOperations(engine).answer(ADMIN, { id: ITEM, verb: "stop" })],
    ["shadow mode", (engine) => setShadow(engine, ADMIN, REPO, true)],
  ])("does not lose an overwritten edit to %s that comes before it shows", async (_, sayNo) => {
    const scene = await open();
    const { hub, maintainer } = scene.world;
    scene.beforeWrite = (method) => {
      if (method !== "setBody" || hub.site.issues[1].versions.length > 0) return;
      scene.stale = hub.latest;
      hub.write(maintainer, (scope) => setBody(scope, 1, "Please, in blue."));
    };
    let next = { do: "plan" };
    while (!scene.stale) next = await scene.take(next);
    expect(hub.site.issues[1].body).not.toContain("in blue");

    scene.stale = null;
    await sayNo(scene.engine);
    for (let turns = 0; turns < 30; turns += 1) next = await scene.take(next);
    expect(hub.site.issues[1].body).toContain("in blue");
  });

  it("does not hide that a person's edit was overwritten", async () => {
    const scene = await open();
    const { hub, maintainer, items } = scene.world;
    scene.beforeWrite = (method) => {
      if (method !== "setBody" || hub.site.issues[1].versions.length > 0) return;
      scene.stale = hub.latest;
      hub.write(maintainer, (scope) => setBody(scope, 1, "Please, in blue."));
    };
    let next = { do: "plan" };
    for (let turns = 0; turns < 100 && items.get(ITEM)?.stage !== "landed"; turns += 1) {
      next = await scene.take(next);
      scene.stale = null;
    }
    expect(items.get(ITEM)).toMatchObject({ stage: "landed", hold: null });
    expect(hub.site.issues[1].body).toMatch(/^Please, in blue\.[^]*Pushed changes/);
  });

  it("does not hide that putting an edit back overwrote another", async () => {
    const scene = await open();
    const { hub, maintainer, items, time } = scene.world;
    const add = (line) =>
      hub.write(maintainer, (scope) => setBody(scope, 1, `${line}\n\n${hub.site.issues[1].body}`));
    const lines = ["First.", "Second.\n\nFirst.", "Third."];
    let [lastEdit, staleUntil] = [null, 0];
    scene.beforeWrite = (method) => {
      if (method !== "setBody" || lines.length === 0) return;
      if (lines.length === 1) [scene.stale, staleUntil] = [lastEdit, time.ms + 4000];
      add(lines.shift());
      lastEdit = hub.latest;
    };
    let next = { do: "plan" };
    for (let turns = 0; turns < 100 && items.get(ITEM)?.stage !== "landed"; turns += 1) {
      next = await scene.take(next);
      if (time.ms > staleUntil) scene.stale = null;
    }
    expect(hub.site.issues[1].body).toMatch(/^Third\.\s+Second\.\s+First\./);
  });
});
