import { expect, it } from "vitest";
import { entry, landed } from "../../../test/stages";
import { NOW, person, sha, Story } from "../../../test/story";
import { branchNodes } from "../../rules/verify/nodes";
import { pullTitle } from "./attempt/commit-message";
import { trustedText } from "./intake/text";
import { isPersonsDoing, markOf } from "./persons-doing";

function started(title, policy) {
  const story = new Story(policy).shows({ issue: { title } });
  story.next();
  return story;
}

it("does not take an earlier review for the answer to a request that was dropped", () => {
  const review = (id) => ({ id, author: person("reviewer") });
  const reading = (...reviews) => ({ ...new Story().snapshot, pull: { timeline: [], reviews } });
  const step = { input: { mark: markOf(reading(review("R1"))) }, plan: { outcomes: [] } };
  const diff = { path: "issue.pr.reviewers", comparison: "superset", expected: ["reviewer"], actual: [] };
  expect(isPersonsDoing(diff, step, reading(review("R1")))).toBe(false);
  expect(isPersonsDoing(diff, step, reading(review("R1"), review("R2")))).toBe(true);
});

it("keeps the pinned title when an outsider's renames fill the timeline", () => {
  const actor = person("outsider", { canWrite: false });
  const timeline = Array(100).fill({ kind: "renamed", subject: "Later", actor, at: NOW });
  const story = started("First").shows({ issue: { title: "Latest", timeline } });
  expect(trustedText(story.input).title).toBe("First");
});

it("does not make a closing keyword of a title's type", () => {
  const titleOf = (title) =>
    pullTitle(started(title, { pullTitle: "conventional" }).shows({ issue: { labels: ["bug"] } }).input);
  expect(titleOf("#12 came back")).toBe("fix: issue #12 came back");
  expect(titleOf("Crash since #12")).toBe("fix: crash since #12");
});

it("waits for the merge when the queue's removal shows first", () => {
  const story = landed()
    .given({ type: "pull.enqueued", sha: sha(2), base: "main" })
    .shows({ pull: { timeline: [entry("dequeued", { subject: "merged" })] } });
  expect(story.next()).toMatchObject({ reason: "github", summary: "The merge queue is merging it." });
});

it("sees a workflow run again before its last job has been replaced", () => {
  const check = (id, status, runId) => ({ id, status, actions: { runId } });
  const checks = [check("test", "pending", "1"), check("all", "failed", "1"), check("lint", "failed", "2")];
  const pull = { checks, threads: [], requestedReviewers: [], body: "" };
  expect(branchNodes({ branch: null, pull }).pr.checkIds).toEqual(["lint"]);
});
