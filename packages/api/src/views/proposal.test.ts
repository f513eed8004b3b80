import { NO_PROPOSAL, RESULTS } from "@checkweigh/domain";
import { applyPatch } from "diff";
import { expect, it } from "vitest";
import { proposalView } from "./proposal";

function revisionsOf(...drafts) {
  const revisions = drafts.map((draft) => ({ draft: RESULTS.propose.parse(draft), reviews: [] }));
  return proposalView({ ...NO_PROPOSAL, status: "reviewing", revisions }).revisions;
}

it("shows a change to any part of the draft", () => {
  const [first, second] = revisionsOf(
    { proposal: "Cache it." },
    { proposal: "Cache it.", phases: [{ title: "Store", todos: ["Add a table"] }] },
  );
  expect(first.changes).toBeNull();
  expect(second.changes).toContain("+## Phase 1: Store\n+\n+- Add a table");
});

it("sees no change in other line ends", () => {
  expect(revisionsOf({ proposal: "One\r\nTwo" }, { proposal: "One\nTwo" })[1].changes).toBe("");
});

it("gives a true diff of a whole rewrite", () => {
  const lines = (word) => Array.from({ length: 1000 }, (_, index) => `${word} ${index}`).join("\n");
  const [first, second] = revisionsOf({ proposal: lines("old") }, { proposal: lines("new") });
  expect(applyPatch(first.markdown, second.changes)).toBe(second.markdown);
});
