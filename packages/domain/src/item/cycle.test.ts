import { expect, it } from "vitest";
import { itemStream } from "../registry/items";
import { cycleOf } from "./cycle";

const at = (second) => new Date(second * 1000).toISOString();
const waiting = (id, reason) => ({
  type: "item.waiting",
  id,
  wait: { reason, summary: "", patienceMs: null },
});
const started = { type: "item.started", by: "maintainer" };

const fold = (timed) =>
  timed.reduce(
    (state, [second, event]) =>
      itemStream.evolve(state, event, { at: at(second), actor: { kind: "system" } }),
    itemStream.initialState("issue:acme/shop:1"),
  );

it("counts each wait once, by what it waited on, and from nothing at a new start", () => {
  const events = [
    [0, started],
    [1, waiting("a", "agent")],
    [10, waiting("b", "checks")],
    [12, waiting("b", "checks")],
    [15, waiting("c", "review")],
    [35, { type: "item.finished", outcome: "merged", notice: null }],
  ];
  expect(cycleOf(fold(events))).toEqual({ agentMs: 0, checksMs: 5000, peopleMs: 20_000 });
  expect(cycleOf(fold([...events, [40, started]]))).toEqual({ agentMs: 0, checksMs: 0, peopleMs: 0 });
});

it("counts overlapping runs once, and none from before the start", () => {
  const runs = [
    [0, 5],
    [10, 20],
    [12, 18],
    [15, 24],
    [30, 31],
  ].map(([from, to]) => ({ startedAt: at(from), endedAt: at(to) }));
  expect(cycleOf({ ...fold([[8, started]]), runs }).agentMs).toBe(15_000);
});
