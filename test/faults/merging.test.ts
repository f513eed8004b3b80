import { itemId, MINUTE, outcomeOf } from "@checkweigh/domain";
import { createOperations, Unavailable } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import { reportCheck } from "./ports/github/checks";
import { REPO } from "./ports/github/hub";
import { comment } from "./ports/github/issue-writes";
import { addPull, change } from "./ports/github/pull-writes";
import { submitReview } from "./ports/github/review-writes";
import { ITEM, open } from "./scene";
import { ADMIN } from "./world/operator";

const TRAIN = itemId({ repo: REPO, kind: "train", number: 1 });
const SETUP = { checksMs: 1000, reviews: "none", hasTests: false, checksBases: false };
const ANOTHER = { head: "agent001/1", base: "main", title: "Again", body: "", draft: false };

function passChecks({ hub, maintainer }) {
  for (const { headSha } of Object.values(hub.site.pulls))
    hub.write(maintainer, (scope) => reportCheck(scope, headSha, "ci", "passed"));
}

/** Takes the item's turns until it waits, is done, or `isThere`. */
async function goOn(scene, item, isThere = () => false) {
  let next = { do: "plan" };
  while (next.do !== "wait" && next.do !== "done" && !isThere()) {
    passChecks(scene.world);
    next = await scene.take(next, item);
  }
}

describe("a train that has been approved", () => {
  async function approved() {
    const scene = await open({ ...SETUP, merge: "high", delivery: "train" });
    const { items, tables, time } = scene.world;
    await goOn(scene, ITEM);
    time.ms += MINUTE;
    await scene.loop.sweep(REPO);
    for (const item of [TRAIN, ITEM, TRAIN]) await goOn(scene, item);
    await createOperations(scene.engine).answer(ADMIN, { id: items.get(TRAIN).step.id, verb: "approve" });
    expect(items.get(TRAIN).step).toMatchObject({ status: "approved", plan: { transition: "merge" } });
    tables.takeOutbox();
    return scene;
  }

  it.each([
    ["a request for changes", (scope) => submitReview(scope, 2, "changesRequested", "Not so.")],
    ["its being made a draft", (scope) => change(scope, scope.site.pulls[2], { isDraft: true })],
  ])("does not merge a member that has yet to hear of %s", async (_, edit) => {
    const scene = await approved();
    const { hub, maintainer, items, tables } = scene.world;
    hub.write(maintainer, edit);
    await goOn(scene, TRAIN);
    expect([hub.site.pulls[3].state, items.get(TRAIN).wait.reason]).toEqual(["open", "approval"]);
    expect(tables.takeOutbox()).toContain(ITEM);
  });

  it("merges while a member answers a question", async () => {
    const scene = await approved();
    const { hub, maintainer, items } = scene.world;
    hub.write(maintainer, (scope) => comment(scope, 1, "/ask why?"));
    await goOn(scene, ITEM, () => items.get(ITEM).step.plan.commands[0]?.kind === "agent.run");
    expect(items.get(ITEM).wait).toBeNull();
    await goOn(scene, TRAIN);
    expect(hub.site.pulls[3].state).toBe("merged");
  });

  it("wakes a member that it cannot read, and drops it once the member's errors are in the inbox", async () => {
    const scene = await approved();
    const { items, tables, time } = scene.world;
    scene.engine.forge.repo().readIssue = async () => {
      throw new Unavailable("It timed out.");
    };
    await goOn(scene, TRAIN);
    expect(tables.takeOutbox()).toContain(ITEM);

    await goOn(scene, ITEM);
    time.ms += 2 * MINUTE;
    for (const item of [ITEM, TRAIN]) await goOn(scene, item);
    expect(items.get(TRAIN).work.lineup.members).toMatchObject([{ issue: 1, status: "dropped" }]);
  });
});

it("goes on with its own pull request beside a backport, and leaves that open", async () => {
  const scene = await open({ ...SETUP, merge: "high" });
  const { hub, items, maintainer } = scene.world;
  await goOn(scene, ITEM);
  hub.write(maintainer, (scope) => {
    scope.site.branches.release = scope.site.branches.main;
    addPull(scope, { ...ANOTHER, base: "release" }, scope.nextNumber);
  });
  const { id } = items.get(ITEM).step;
  await goOn(scene, ITEM);
  expect(await createOperations(scene.engine).answer(ADMIN, { id, verb: "approve" })).toMatchObject({
    ok: true,
  });
  await goOn(scene, ITEM);
  expect(hub.site.pulls).toMatchObject({ 2: { state: "merged" }, 3: { state: "open", comments: [] } });
  expect(hub.site.pulls[2].comments[0].body).toContain("Merged");
  expect(hub.site.branches).toHaveProperty(ANOTHER.head);
});

it.each([
  ["closed", (pulls) => void (pulls[2].state = "closed")],
  ["deleted", (pulls) => void delete pulls[2]],
])("takes up a newer pull request once its own is %s", async (_, end) => {
  const scene = await open({ ...SETUP, merge: "high" });
  const { hub, items, maintainer } = scene.world;
  await goOn(scene, ITEM);
  hub.write(maintainer, (scope) => {
    addPull(scope, ANOTHER, scope.nextNumber);
    end(scope.site.pulls);
  });
  await goOn(scene, ITEM);
  expect(items.get(ITEM).step.plan.summary).toBe("Merge #3 into main");
});

it("sees its merge behind a late copy of its pull request, which it closes", async () => {
  const scene = await open({ ...SETUP, merge: "low" });
  const { hub, items, maintainer } = scene.world;
  await goOn(scene, ITEM, () => hub.site.pulls[2]?.state === "merged");
  hub.write(maintainer, (scope) =>
    addPull(scope, { ...ANOTHER, body: hub.site.pulls[2].body }, scope.nextNumber),
  );
  await goOn(scene, ITEM);
  expect(outcomeOf(items.get(ITEM))).toBe("merged");
  expect(scene.world.repo.aftermath.merges).toMatchObject([{ merge: { pull: 2 }, isWatched: true }]);
  expect(hub.site.pulls[3].state).toBe("closed");
});
