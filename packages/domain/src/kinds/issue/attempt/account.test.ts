import { describe, expect, it } from "vitest";
import { said, working } from "../../../../test/stages";
import { NOW, sha } from "../../../../test/story";
import { applyBodyEdits } from "../../../rules/body/splice";
import { NO_ORDERS } from "../../../item/plan/veto";
import { failedRun } from "../../../rules/runs/report";
import { openTodos } from "../intake/text";

const CHANGE = { patch: "p1", tree: sha(4), isEmpty: false, conflictMarkers: [] };
const BODY = "## Todo\n\n- [ ] Model\n";

/** A run has finished the todo, added one and left a note, and none of that is pushed. */
function ran(result = {}) {
  const story = working().shows({ issue: { body: BODY } });
  story.next();
  const said = { done: [1], todos: ["Screen"], notes: "A note.", summary: "A summary.", ...result };
  story.verify({ outcome: "changed", result: said, change: CHANGE });
  return story;
}

function expectNothingLeft(story) {
  expect(story.state.work.attempt).toMatchObject({
    unpushed: null,
    notes: [],
    summaries: [],
    pendingEdits: [],
  });
  expect(openTodos(story.input)).toEqual(["Model"]);
}

it("writes a run's ticks and notes into the body with its push, and not with its question", () => {
  const kinds = ({ commands }) => commands.at(-1).edits.map(({ kind }) => kind);
  expect(kinds(ran().next())).toEqual(["addTodos", "tick", "note", "history"]);
  expect(kinds(ran({ question: "Which?" }).next())).toEqual(["ask", "history"]);
});

it("drops all of a run when a later one finds that git cannot carry it", () => {
  const story = ran({ finished: false }).has({ attempt: { unpushed: { isFit: false } } });
  story.next();
  story.verify({ ...failedRun("error", "No such commit."), discarded: "carried" });
  expectNothingLeft(story);
  expect(story.next().commands[0].body).toMatch(/could not be carried[^]*- Model/);
});

it("keeps the account of changes that a person has pushed in the meantime", () => {
  const story = ran().shows({ branch: { head: { sha: sha(5), tree: sha(6) } } });
  story.next();
  story.verify({ result: { done: [] }, change: { ...CHANGE, tree: sha(6), isEmpty: true } });
  expect(story.state.work.attempt).toMatchObject({
    drops: [],
    todos: { done: ["Model"] },
    notes: ["A note."],
  });
});

it("tells of changes that a run hands in after its issue was abandoned", () => {
  const story = working();
  story.next();
  const step = story.state.step.id;
  story.when({ type: "startRun", step, index: 0, orders: NO_ORDERS });
  story.answers("abandon");
  story.when({ type: "endRun", step, index: 0, report: { ...failedRun("cancelled", ""), change: CHANGE } });
  expect(story.next()).toMatchObject({ transition: "tellDrop" });
});

it("says in the history that a lost run's edits are gone", () => {
  const story = working();
  story.next();
  story.verify(failedRun("lost", "Its worker stopped."));
  expect(applyBodyEdits("", story.state.work.attempt.pendingEdits, NOW)).toContain("A run was lost");
});

it("takes a /stop that bears the maintainer's own reaction", () => {
  const story = working().shows({ issue: { comments: [{ ...said("/stop"), viewerReacted: true }] } });
  expect(story.next().facts).toContainEqual(expect.objectContaining({ type: "item.parked" }));
});

describe("in a log of the first release", () => {
  it("a dropped push that was accepted is noticed, and its todo is unticked", () => {
    const story = ran();
    const { commands, facts } = story.next();
    const body = applyBodyEdits(BODY, commands.at(-1).edits, NOW);
    story.given({ type: "step.superseded" }, ...facts).shows({ issue: { body } });

    const told = story.next();
    expect(told.transition).toBe("tellDrop");
    expect(applyBodyEdits(body, told.commands.at(-1).edits, NOW)).toContain("[ ] Model");
  });

  it("work that a person's landing left behind is dropped, and not told of long afterwards", () => {
    const story = ran();
    const plan = story.next();
    story.given(
      { type: "issue.taken", lane: { agent: "agent901", by: "maintainer" } },
      { type: "issue.handedIn" },
      { type: "item.moved", stage: "landed" },
      { type: "step.planned", id: "later", plan, input: story.state.step.input, confidence: 1 },
    );
    expectNothingLeft(story);
    expect(story.state.work.attempt.drops).toEqual([]);
  });
});
