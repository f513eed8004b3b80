import { expect, it } from "vitest";
import { CAPABILITIES, sha } from "../../../test/story";
import { fitToForge } from "./fit";

const message = { marker: "m", body: "Hello.", about: "a greeting" };
const pull = { pull: 2, nodeId: "PR_2" };

it.each([
  ["editHistory", { kind: "github.editBody", issue: 1, edits: [{ kind: "answered" }] }],
  ["subIssues", { kind: "github.createIssue", title: "One", parent: "1", ...message }],
  ["subIssues", { kind: "github.addBlocker", issue: 3, blocker: 2, blockerId: "2" }],
  ["threads", { kind: "github.replyToThread", threadId: "T1", ...message }],
  ["queue", { kind: "github.enqueue", sha: sha(2), base: "main", ...pull }],
  ["queue", { kind: "github.dequeue", ...pull }],
  ["drafts", { kind: "github.openPull", head: "a", base: "main", title: "A", body: "", draft: true }],
  ["drafts", { kind: "github.setDraft", draft: false, ...pull }],
  ["discussions", { kind: "github.commentOnDiscussion", nodeId: "D1", replyTo: null, ...message }],
])("blocks a plan on a forge with no %s: %j", (feature, command) => {
  expect(fitToForge([command], CAPABILITIES)).toEqual({ commands: [command], notes: [], findings: [] });
  expect(fitToForge([command], { ...CAPABILITIES, [feature]: false }).findings).toMatchObject([
    { code: "unsupported", fatal: true },
  ]);
});

it.each([
  ["rerun", { kind: "github.rerunChecks", runId: "1", checkIds: ["c1"], names: ["test"] }],
  ["projects", { kind: "github.setStatus", nodeId: "I_1", project: 1, field: "Status", status: "Done" }],
])("leaves out an optional command on a forge with no %s, with a note", (feature, command) => {
  expect(fitToForge([command], { ...CAPABILITIES, [feature]: false })).toEqual({
    commands: [],
    notes: [expect.stringMatching(/^The forge has no .*, so this is left out: /)],
    findings: [],
  });
});

it("files an issue with no parent on a forge with no sub-issues", () => {
  const command = { kind: "github.createIssue", title: "One", parent: null, ...message };
  expect(fitToForge([command], { ...CAPABILITIES, subIssues: false }).findings).toEqual([]);
});
