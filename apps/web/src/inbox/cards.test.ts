import { expect, it } from "vitest";
import { nextCards } from "./cards";

const entry = (id, rest) => ({ id, kind: "stuck", verbs: ["retry"], barred: null, summary: "", ...rest });
const after = (...lists) => lists.reduce((cards, entries, round) => nextCards(cards, entries, round), []);
const brief = (cards) => cards.map(({ entry, isGone }) => `${entry.id}${isGone ? " gone" : ""}`);

it("keeps the place of an entry that left, and puts a newcomer last however it is sorted", () => {
  const cards = after([entry("a"), entry("b"), entry("c")], [entry("d"), entry("c"), entry("b")]);
  expect(brief(cards)).toEqual(["a gone", "b", "c", "d"]);
});

it("updates an entry's text in place, but gives it a new card if it asks something else or comes back", () => {
  expect(after([entry("a")], [entry("a", { summary: "Again" })])).toMatchObject([
    { key: "a 0", entry: { summary: "Again" } },
  ]);
  expect(brief(after([entry("a")], [entry("a", { verbs: ["abandon"] })]))).toEqual(["a gone", "a"]);
  expect(after([entry("a")], [], [entry("a")]).map(({ key }) => key)).toEqual(["a 0", "a 2"]);
});
