import { expect, it } from "vitest";
import { nextCards, nextToDecide, successorOf } from "./cards";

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

it("moves on past what has left or is answered, round to the top, and never to the open card", () => {
  const [a, b, c, d] = after(["a", "b", "c", "d"].map(entry), ["a", "b", "d"].map(entry));
  expect(nextToDecide([a, b, c, d], b)).toBe(d);
  expect(nextToDecide([a, b, c, { ...d, answered: "retry" }], b)).toBe(a);
  expect(nextToDecide([b, c], b)).toBeUndefined();
});

it("finds what an item asks next, but takes no alarm for another's successor", () => {
  const successor = (rest) => {
    const cards = after([entry("a", rest)], [entry("b", { item: {}, stream: "other" }), entry("c", rest)]);
    return successorOf(cards, cards[0])?.entry.id;
  };
  expect(successor({ item: {}, stream: "issue" })).toBe("c");
  expect(successor({ item: null, stream: "alarms" })).toBeUndefined();
});
