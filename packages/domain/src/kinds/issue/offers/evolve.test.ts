import { expect, it } from "vitest";
import { evolveOffers } from "./evolve";
import { settledOffers } from "./state";

const AT = "2026-03-01T00:00:00.000Z";
const offered = (head) => ({
  head,
  traits: { change: head, areas: [], lines: 1, proof: null },
  isReviewed: true,
});
const OLD_OFFERS = [{ type: "step.planned" }, { type: "item.waiting", wait: { reason: "review" } }];

/** The events are of a log whose merge plan has no traits, and end with the merge. */
function fatesAfter(...events) {
  const work = { offers: [], delivery: { pull: 2 }, attempt: { head: { sha: "first" } } };
  const state = { work, step: { id: "step", plan: { transition: "merge" } } };
  for (const event of [...events, { type: "item.finished", outcome: "merged" }])
    evolveOffers(state, event, AT);
  return settledOffers(work.offers).map(({ fate }) => fate);
}

it.each(OLD_OFFERS)(
  "leaves out an offer that an older log's $type began, unless its head is seen again",
  (old) => {
    const seen = (head) => ({ type: "offer.seen", ...offered(head) });
    expect(fatesAfter(old, { type: "step.approved" })).toEqual([]);
    expect(
      fatesAfter(old, { type: "branch.headSeen", sha: "second" }, seen("second"), seen("second")),
    ).toEqual([]);
    expect(fatesAfter(old, seen("first"))).toEqual(["approved"]);
  },
);
