import { expect, it } from "vitest";
import { Story } from "../../test/story";
import { standingOf } from "./standing";

const working = [
  { type: "item.described", title: "Add a thing", url: "" },
  { type: "item.started", by: "maintainer" },
  { type: "item.moved", stage: "working" },
];
const waiting = (reason, more) => ({
  type: "item.waiting",
  id: reason,
  wait: { reason, summary: "", patienceMs: null, ...more },
});
const parked = (needsAttention) => ({ type: "item.parked", summary: "", needsAttention });
const finished = (outcome) => ({ type: "item.finished", outcome, notice: null });

it.each([
  ["working", "while it waits its turn", [waiting("agent")]],
  ["stopped", "before the loop has seen the stop", [parked(false)]],
  ["stopped", "also during a pause", [parked(false), waiting("paused", { isTransient: true })]],
  ["working", "once it is retried", [parked(false), { type: "item.retried" }]],
  ["stuck", "when it has given up", [parked(true)]],
  ["stuck", "past its deadline", [waiting("checks"), { type: "item.overdue" }]],
  ["asking", "with a question open", [waiting("question", { ask: { kind: "question", verbs: [] } })]],
  ["rejected", "after a rejection", [waiting("rejected")]],
  ["paused", "during a pause", [waiting("paused", { isTransient: true })]],
  ["shadow", "in shadow mode", [waiting("shadow")]],
  ["abandoned", "while its clean-up waits", [finished("abandoned"), waiting("paused")]],
  ["disconnected", "with its repository", [finished("disconnected")]],
  ["calledOff", "when a person ended it on the forge", [finished("closed")]],
  ["merged", "at its end", [finished("merged")]],
])("is %s %s", (standing, _when, events) => {
  expect(standingOf(new Story().given(...working, ...events).state)).toBe(standing);
});

it("is not started if it is only known", () => {
  expect(standingOf(new Story().given(working[0]).state)).toBe("notStarted");
});
