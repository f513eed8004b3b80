import { describe, expect, it } from "vitest";
import { check, EARLIER, entry, landed } from "../../../test/stages";
import { NOW, sha, Story } from "../../../test/story";
import { itemStream } from "../../registry/items";
import { passengerOf } from "../issue/landed/passenger";
import { planTrain } from "./plan";

const members = [
  { issue: 1, title: "Add a thing", pull: 2, head: sha(2) },
  { issue: 4, title: "Add another", pull: 5, head: sha(6) },
];
const job = (status) => ({ ...check("ci", status), actions: { runId: "7" } });
const passenger = (member) => ({
  ...member,
  train: 1,
  greenHead: member.head,
  landedAt: EARLIER,
  missingChecks: [],
  unpassedChecks: [],
  remarks: [],
});

/** A train whose pull request holds all of its members, and describes them. */
function published(checks, aboard = members) {
  const { pull, comparison } = landed().snapshot;
  const trees = [sha(4), sha(5), sha(7)].slice(0, aboard.length + 1);
  const story = new Story();
  story.state = itemStream.initialState("train:acme/shop:1");
  story
    .given(
      { type: "item.started", by: "maintainer" },
      { type: "train.boarded", base: sha(1), members: aboard },
      { type: "train.coupled", trees },
      { type: "train.pushed", base: sha(1), heads: aboard.map(({ head }) => head) },
      { type: "train.opened", pull: 3 },
    )
    .shows({
      nextPush: "ungraded",
      comparison,
      repository: { baseChecks: [job("passed")] },
      passengers: aboard.map(passenger),
      branch: { name: "train/1", head: { sha: sha(3), tree: trees.at(-1), parents: [sha(1)] } },
      pull: { ...pull, number: 3, headSha: sha(3), updatedAt: NOW, checks },
    });
  const { body } = planTrain(story.input).plan.commands.find((command) => command.body);
  return story.shows({ pull: { body } });
}

it("offers a green train as one merge that names its members", () => {
  expect(published([job("passed")]).next()).toMatchObject({
    transition: "merge",
    summary: "Train 1, with 2 issues: Merge #3 into main",
    notes: ["#1: Add a thing", "#4: Add another"],
  });
});

it("runs red checks again, and then tries the first half of its members", () => {
  const story = published([job("failed")]);
  const rerun = story.next();
  expect(rerun.transition).toBe("rerunChecks");
  expect(story.given(...rerun.facts).next().summary).toBe("Try the first 1 of 2 members");
});

it("blames nobody for a check that fails on the default branch too", () => {
  const story = published([job("failed")]).shows({ repository: { baseChecks: [job("failed")] } });
  expect(story.given({ type: "checks.rerun", head: sha(3) }).next().reason).toBe("base");
  expect(story.state.work.lineup.trials).toEqual([]);
});

it("runs red checks again only once after the default branch is mended, in a log of format 1 too", () => {
  const story = published([job("failed")], members.slice(0, 1)).given(
    { type: "checks.appeared" },
    { type: "train.rerun", head: sha(3) },
    { type: "train.baseRed" },
  );
  const { plan } = planTrain(story.input);
  expect(plan.transition).toBe("rerunChecks");
  expect(planTrain(story.given(...plan.facts).input)).toMatchObject({ facts: [{ type: "train.tried" }] });
});

it("is never updated by a commit when a rule wants it up to date", () => {
  const story = published([job("passed")]).shows({ pull: { mergeState: "behind" } });
  expect(story.next().transition).toBe("merge");
});

it("drops a member that is no longer ready", () => {
  const story = published([job("passed")]).shows({ passengers: [passenger(members[0])] });
  expect(planTrain(story.input)).toMatchObject({
    facts: [{ type: "train.left", issue: 4, status: "dropped" }],
  });
});

describe("after its place in the merge queue", () => {
  const removed = (subject) =>
    published([job("passed")])
      .given({ type: "pull.enqueued", sha: sha(3), base: "main" })
      .shows({ pull: { timeline: [entry("dequeued", { subject })] } });

  it("waits for the merge when the removal shows first", () => {
    expect(removed("merged").next().summary).toBe("The merge queue is merging it.");
  });

  it("stops for a person, with the queue's reason, when it was ejected", () => {
    expect(removed("CI_FAILURE").next()).toMatchObject({
      reason: "parked",
      summary: "#3 was taken out of the merge queue. CI_FAILURE",
    });
  });

  it.each([
    ["MERGE_CONFLICT", ["pull.dequeued", "input.handled"]],
    ["MANUAL", ["pull.dequeued", "item.parked"]],
  ])("goes on from a conflict with its base only if the queue took it out: %s", (reason, facts) => {
    const story = removed(reason).shows({ comparison: { conflicts: ["notes.txt"] } });
    expect(planTrain(story.input).facts.map(({ type }) => type)).toEqual(facts);
  });
});

it("is not held when the queue merges it before it can be taken out", () => {
  const story = published([job("passed")])
    .given({ type: "pull.enqueued", sha: sha(3), base: "main" })
    .shows({ pull: { isQueued: true, labels: ["do-not-merge"] } });
  expect(story.next().transition).toBe("dequeue");
  expect(story.shows({ pull: { state: "merged", isQueued: false } }).verify().status).toBe("overtaken");
});

it("goes on without a member whose errors have reached the inbox, and looks for that by itself", () => {
  const error = {
    reason: "github",
    summary: "It failed.",
    patienceMs: 90_000,
    isError: true,
    isTransient: true,
  };
  const member = landed().given({ type: "item.waiting", id: "w9", wait: error });
  const trainWith = ({ state }) =>
    published([job("passed")]).shows({
      passengers: [{ ...passengerOf(state), head: sha(2) }, passenger(members[1])],
    });
  expect(planTrain(trainWith(member).input).wait).toMatchObject({
    reason: "members",
    until: expect.any(String),
  });
  expect(planTrain(trainWith(member.given({ type: "item.overdue" })).input).facts).toMatchObject([
    { type: "train.left", issue: 1, status: "dropped" },
  ]);
});

it("closes an abandoned train's pull request though a pause cut off the first try", () => {
  const story = published([job("passed")]).given({
    type: "item.finished",
    outcome: "abandoned",
    notice: null,
  });
  expect(story.next().transition).toBe("callOff");
  expect(story.given({ type: "step.superseded" }).next().transition).toBe("callOff");
  expect(story.given({ type: "step.failed", message: "No." }).next()).toBeNull();
});
