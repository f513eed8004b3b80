import { expect, it } from "vitest";
import { said, started } from "../../../../test/stages";
import { NOW } from "../../../../test/story";
import { outcomeOf } from "../../../item/life";
import { applyBodyEdits } from "../../../rules/body/splice";

const marker = (phase) => `<!-- checkweigh:phase-a-${phase} -->`;
const sub = (number, state, body = marker(number - 1)) => ({
  ...{ number, state, body },
  ...{ notPlanned: false, byViewer: true, labels: [], blockedBy: [] },
});

/** Its two phases have been filed and started. */
function parent(...subIssues) {
  const phases = ["Model", "Screen"].map((title) => ({ title, description: "", todos: [] }));
  return started()
    .given(
      { type: "issue.split", id: "a", phases },
      { type: "item.moved", stage: "phases" },
      { type: "input.handled", ids: ["filed-a", "started-a"] },
    )
    .shows({ issue: { subIssues } });
}

it.each([
  ["typed above", `Careful!\n${marker(2)}`],
  ["removed", "Rewritten."],
])("waits for a phase whose marker someone %s", (_, body) => {
  expect(parent(sub(2, "closed"), sub(3, "open", body)).next()).toMatchObject({
    summary: "1 of 2 phases are open: #3.",
    watches: [3],
  });
  const dropped = { ...sub(2, "closed"), notPlanned: true };
  expect(parent(dropped, sub(3, "closed", body)).next().commands[0]).toMatchObject({ as: "completed" });
});

it.each([
  ["closed", "completed"],
  ["open", "closed"],
])("ends an issue that is closed already by its last phase, which is %s", (state, outcome) => {
  const story = parent(sub(2, "closed"), sub(3, state)).shows({ issue: { state: "closed" } });
  expect(story.next().facts).toContainEqual({ type: "item.finished", outcome, notice: null });
});

function restarted(story) {
  story.shows({ issue: { state: "open", comments: [{ ...said("/lfg"), viewerReacted: true }] } });
  story.next();
  story.verify();
  return story.shows({ issue: { viewerReacted: true } });
}

it("sizes up a reopened parent afresh, once it has closed with its phases", () => {
  const story = parent(sub(2, "closed"), sub(3, "closed"));
  const { commands } = story.next();
  const body = applyBodyEdits("", commands.at(-1).edits, NOW);
  story.shows({ issue: { state: "closed", labels: [], body } }).verify();
  expect(outcomeOf(story.state)).toBe("completed");
  expect(restarted(story).next().transition).toBe("triage");
});

it("goes back to the phases of a parent that was abandoned", () => {
  const story = parent(sub(2, "closed"), sub(3, "open")).answers("abandon");
  expect(restarted(story).next().watches).toEqual([3]);
});

it.each([
  ["/stop", "Stop those: #3, #4."],
  ["/pivot left", "Pivot those: #3, #4."],
])("answers %s on a parent with the phases to say it on", (order, reply) => {
  const story = parent(sub(2, "closed"), sub(3, "open"), sub(4, "open"));
  expect(story.shows({ issue: { comments: [said(order)] } }).next().commands).toMatchObject([
    { kind: "github.comment", body: expect.stringContaining(reply) },
  ]);
});

it("takes /stop on a parent whose phases have yet to start", () => {
  const story = parent(sub(2, "open")).has({ intake: { phases: { id: "b" } } });
  expect(story.shows({ issue: { comments: [said("/stop")] } }).next().facts).toContainEqual(
    expect.objectContaining({ type: "item.parked" }),
  );
});

it.each(["open", "closed"])("closes the later copy of a phase, with the parent %s", (state) => {
  const story = parent(sub(4, "open", marker(2)), sub(2, "open"), sub(3, "open"));
  expect(story.shows({ issue: { state } }).next().commands).toEqual([
    { kind: "github.closeIssue", issue: 4, as: "notPlanned" },
  ]);
});

it.each(["Careful!\r\n", "Careful! "])(
  "closes the later copy of a phase whose first begins with %j",
  (typed) => {
    const story = parent(
      sub(2, "open", `${typed}${marker(1)}\r\n`),
      sub(3, "open"),
      sub(4, "open", marker(1)),
    );
    expect(story.next().commands).toEqual([{ kind: "github.closeIssue", issue: 4, as: "notPlanned" }]);
  },
);

it.each(["<!-- checkweigh:begin -->", `\`${marker(1)}\``])(
  "does not take a pasted %s for a phase's marker",
  (text) => {
    const pasted = (number) => sub(number, "open", `As in:\n${text}\n`);
    expect(parent(sub(2, "closed"), sub(3, "closed"), pasted(4), pasted(5)).next().watches).toEqual([4, 5]);
  },
);

it.each([
  [["route:review"], "overtaken"],
  [[], "diverged"],
])("judges the start of a phase that shows the labels %j as %s", (labels, status) => {
  const story = started()
    .given(
      { type: "issue.split", id: "a", phases: [{ title: "Model", description: "", todos: [] }] },
      { type: "item.moved", stage: "phases" },
      { type: "input.handled", ids: ["filed-a"] },
    )
    .shows({ repository: { policyText: null }, issue: { subIssues: [sub(2, "open")] } });
  expect(story.next().transition).toBe("startPhases");
  expect(story.shows({ issue: { subIssues: [{ ...sub(2, "open"), labels }] } }).verify().status).toBe(status);
});
