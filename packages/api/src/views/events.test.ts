import { expect, it } from "vitest";
import { eventViews } from "./events";

const planned = (label) => ({
  type: "step.planned",
  plan: { summary: "Label it", risk: "safe", commands: [{ kind: "github.addLabel", issue: 1, label }] },
});

it("names each command from its own step's plan", () => {
  const events = [
    planned("bug"),
    { type: "command.started", index: 0 },
    planned("docs"),
    { type: "command.ended", index: 0, refusal: "Not found" },
  ];
  const texts = eventViews(events.map((event) => ({ event, actor: { kind: "system" } }))).map(
    ({ text }) => text,
  );
  expect([texts[1], texts[3]]).toEqual(["Started: Add bug to #1", "Refused: Add docs to #1"]);
});
