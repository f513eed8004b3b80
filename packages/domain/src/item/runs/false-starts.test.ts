import { expect, it } from "vitest";
import { NOW, Story } from "../../../test/story";
import { inboxOf, planNext } from "../../registry/items";
import { failedRun } from "../../rules/runs/report";
import { HOUR, MINUTE, plus } from "../../words/instant";
import { withFalseStart } from "./false-starts";

const operator = { kind: "person", name: "maintainer", role: "operator" };

/** Starts a run once any cool-down is over. */
function tryAgain(story) {
  const { facts, decision } = planNext({ ...story.input, now: plus(NOW, HOUR) });
  return story.given(...facts).gate(decision);
}

function failing(times, story = new Story().shows({ issue: { viewerReacted: true } })) {
  for (let count = 0; count < times; count += 1) {
    tryAgain(story).verify(failedRun("unavailable", "git could not fetch."));
    expect(story.next().reason).toBe("runner");
  }
  return story;
}

it("gives runs that cannot begin one entry, which lasts through every try until one does", () => {
  const story = failing(7);
  expect(inboxOf(story.state)).toEqual([]);
  const entries = inboxOf(failing(1, story).state);
  expect(entries).toMatchObject([
    { kind: "stuck", summary: expect.stringContaining("git could not fetch.") },
  ]);

  const { patienceMs, until } = failing(5, story).state.wait;
  expect(Date.parse(until)).toBeLessThan(Date.parse(NOW) + patienceMs);
  expect(inboxOf(tryAgain(story).state)).toEqual(entries);
  story.verify({});
  expect(inboxOf(story.state)).toEqual([]);
});

it("does not wait for eight tries when each hangs for minutes", () => {
  const { state } = failing(1);
  const after = (ms) =>
    withFalseStart(
      state.setbacks.falseStarts,
      "git timed out.",
      plus(state.setbacks.falseStarts.firstAt, ms),
    );
  expect(inboxOf({ ...state, setbacks: { falseStarts: after(MINUTE) } })).toEqual([]);
  expect(inboxOf({ ...state, setbacks: { falseStarts: after(10 * MINUTE) } })).toMatchObject([
    { kind: "stuck", summary: expect.stringContaining("git timed out.") },
  ]);
});

it("ends the cool-down when a person says to try again", () => {
  const story = failing(10);
  const [{ id }] = inboxOf(story.state);
  story.when({ type: "answer", entry: id, verb: "retry", text: "" }, operator);
  expect(inboxOf(story.state)).toEqual([]);
  expect(story.next().commands).toMatchObject([{ kind: "agent.run" }]);
});
