import { expect, it } from "vitest";
import { pullView } from "./pull";

const pull = { headSha: "new", checks: [], reviews: [], requestedReviewers: [], threads: [] };
const review = (login, state, commit) => ({
  author: { login, canWrite: login !== "outsider" },
  state,
  commit,
});

it("keeps a verdict through a later comment, and marks those that may not count", () => {
  const reviews = [
    review("reviewer", "changesRequested", "old"),
    review("reviewer", "approved", "old"),
    review("reviewer", "commented", "new"),
    review("outsider", "approved", "new"),
  ];
  expect(pullView({ ...pull, reviews, requestedReviewers: [{ name: "maintainer" }] }).reviews).toEqual([
    { by: "reviewer", state: "approved", isOfEarlierCommit: true, canWrite: true },
    { by: "outsider", state: "approved", isOfEarlierCommit: false, canWrite: false },
    { by: "maintainer", state: "requested", isOfEarlierCommit: false, canWrite: true },
  ]);
});

it("puts failed checks first, links only to the web, and tells unreadable checks from none", () => {
  const checks = [
    { name: "lint", status: "passed", url: "https://ci.example/1" },
    { name: "tests", status: "failed", url: "file:///log" },
  ];
  expect(pullView({ ...pull, checks }).checks).toEqual([{ ...checks[1], url: null }, checks[0]]);
  expect(pullView({ ...pull, checks: null }).checks).toBeNull();
});

it("gives each unresolved thread's latest comment, without a marker", () => {
  const said = (login, body) => ({ author: { login }, body });
  const thread = {
    path: "a.js",
    line: 3,
    comments: [said("reviewer", "Why?"), said("bot", "So.\n\n<!-- checkweigh:r1 -->")],
  };
  expect(pullView({ ...pull, threads: [thread, { ...thread, isResolved: true }] }).openThreads).toEqual([
    { path: "a.js", line: 3, by: "bot", text: "So." },
  ]);
});
