import { expect, it } from "vitest";
import { machineView } from "./machine";

const moved = (stage) => ({ type: "item.moved", stage });

it("counts each move that was made, also one off the usual way", () => {
  const events = [
    { type: "item.described" },
    ...["ready", "assigned", "assigned", "ready", "assigned"].map(moved),
    { type: "item.finished", outcome: "abandoned" },
  ];
  const { moves, path } = machineView(
    "issue:acme/shop:1",
    events.map((event) => ({ event, at: "2026-03-01T00:00:00Z" })),
  );

  expect(path.map(({ stage }) => stage).join(" ")).toBe("backlog ready assigned ready assigned closed");
  expect(
    moves.filter(({ times }) => times > 0).map(({ from, to, times }) => `${from} ${to} ${times}`),
  ).toEqual(["ready assigned 2", "assigned ready 1", "backlog ready 1", "assigned closed 1"]);
  expect(moves).toContainEqual({ from: "working", to: "landed", times: 0 });
});
