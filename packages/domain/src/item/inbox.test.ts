import { describe, expect, it } from "vitest";
import { NOW, Story } from "../../test/story";
import { inboxOf, itemStream } from "../registry/items";
import { HOUR, plus } from "../words/instant";
import { stuck, wait } from "./plan/plan";
import { faultWait, gitHubWait, pausedWait } from "./plan/waits";

const operator = { kind: "person", name: "maintainer", role: "operator" };
const started = () =>
  new Story().given(
    { type: "item.described", title: "", url: "" },
    { type: "item.started", by: "maintainer" },
  );
const asking = (subject) =>
  wait({
    reason: "question",
    summary: "Red?",
    patienceMs: null,
    subject,
    ask: { kind: "question", verbs: ["answer"] },
  });

describe("an entry whose wait is interrupted", () => {
  function interrupt(story) {
    const moment = { state: story.state, now: NOW };
    for (const transient of [gitHubWait(moment, "Down."), faultWait(moment, "Oops."), pausedWait("By hand.")])
      story.gate(wait(transient));
    return story;
  }

  it.each([
    ["a question", asking("q1"), []],
    ["a stuck item", stuck("limit", "Too many."), []],
    [
      "an overdue wait",
      wait({ reason: "review", summary: "A review.", patienceMs: HOUR }),
      [{ type: "item.overdue" }],
    ],
  ])("stays as it was, for %s", (_, decision, events) => {
    const story = started()
      .gate(decision)
      .given(...events);
    const entries = inboxOf(story.state);
    expect(entries).toHaveLength(1);
    expect(inboxOf(interrupt(story).state)).toEqual(entries);
    expect(story.state.wait.reason).toBe("paused");
    expect(inboxOf(story.gate(decision).state)).toEqual(entries);
  });

  it("can be answered meanwhile, once", () => {
    const story = interrupt(started().gate(asking("q1")));
    const answer = { type: "answer", entry: "w1", verb: "answer", text: "Yes." };
    expect(story.when(answer, operator)).toBeNull();
    expect(interrupt(story).when(answer, operator).refused).toBe("stale");
  });

  it("gives way if the item then asks something else", () => {
    const story = interrupt(started().gate(asking("q1"))).gate(asking("q2"));
    expect(inboxOf(story.state)).toMatchObject([{ id: "w5" }]);
  });

  it("counts its time once", () => {
    const { state } = [
      { type: "item.waiting", id: "w2", wait: pausedWait("By hand.") },
      { type: "item.waiting", id: "w1", wait: asking("q1").wait },
      { type: "item.idle" },
    ].reduce(
      ({ state, at }, event) => ({
        state: itemStream.evolve(state, event, { at, actor: operator }),
        at: plus(at, HOUR),
      }),
      { state: started().gate(asking("q1")).state, at: plus(NOW, HOUR) },
    );
    expect(state.waited.peopleMs).toBe(3 * HOUR);
  });
});
