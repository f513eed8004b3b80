import { expect, it } from "vitest";
import { judged, LOOP, planned } from "../../../store/test/sample-events";
import { decisionViews } from "./decisions";

const ADMIN = { kind: "person", name: "admin", role: "admin" };

/** Each append is an actor and its events. */
function told(...appends) {
  const history = appends.flatMap(([actor, ...events], second) =>
    events.map((event) => ({ event, actor, at: new Date(second * 1000).toISOString() })),
  );
  return decisionViews(history).map(({ by, did, text, details }) =>
    [`${by} ${did}`, text, ...details].filter(Boolean).join(" | "),
  );
}

const held = [
  LOOP,
  planned("s1"),
  judged("diverged"),
  planned("s2", { transition: "notice" }),
  judged("verified"),
];
const resolved = (choice, more) => ({ type: "hold.resolved", choice, ...more });

it("says what verifying again found, and what a person accepted and why", () => {
  const ownFact = { type: "item.parked", summary: "", needsAttention: false };
  expect(
    told(
      held,
      [ADMIN, resolved("verifyAgain")],
      [LOOP, judged("diverged")],
      [ADMIN, resolved("accept", { reason: "No label needed." }), ownFact],
    ),
  ).toEqual([
    expect.stringMatching(
      /^admin had “Hand over for review” verified again \| It still differs: issue.labels/,
    ),
    expect.stringMatching(
      /^admin accepted “Hand over for review” as it ended \| No label needed. \| issue.labels/,
    ),
  ]);
  expect(told(held, [ADMIN, resolved("verifyAgain")], [LOOP, judged("verified")])).toEqual([
    "admin had “Hand over for review” verified again | It no longer holds the item.",
  ]);
});

it("names whoever decided, on the dashboard or the forge, with their text once", () => {
  const fix = { by: "maintainer", text: "Use euros." };
  expect(
    told(
      [LOOP, { type: "item.started", by: "maintainer" }],
      [
        LOOP,
        { type: "issue.amended", ...fix },
        { type: "question.answered", ...fix },
        { type: "item.retried" },
      ],
      [ADMIN, { type: "question.answered", by: "admin", text: "Both." }],
      [LOOP, planned("s1")],
      [ADMIN, { type: "step.rejected", by: "admin", reason: "Too wide." }],
      [ADMIN, { type: "item.finished", outcome: "abandoned", notice: null, reason: "Not needed." }],
    ),
  ).toEqual([
    "maintainer started it",
    "maintainer asked for a change | Use euros.",
    "admin answered the agent's question | Both.",
    "admin rejected “Hand over for review” | Too wide.",
    "admin abandoned it | Not needed.",
  ]);
});

it("puts nothing that the loop did down to a person", () => {
  expect(
    told([
      LOOP,
      { type: "item.started", by: "checkweigh" },
      { type: "item.parked", summary: "", needsAttention: true },
      { type: "item.finished", outcome: "merged", notice: null },
    ]),
  ).toEqual([]);
});
