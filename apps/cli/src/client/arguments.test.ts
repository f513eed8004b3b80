import { expect, it } from "vitest";
import { parseItem, parseSince } from "./arguments";

const now = Date.parse("2026-03-31T12:00:00Z");

it.each([
  ["30d", "2026-03-01T12:00:00.000Z"],
  [" 2 H", "2026-03-31T10:00:00.000Z"],
  ["2026-01-31", "2026-01-31T00:00:00.000Z"],
  ["2026-01-31 10:30", "2026-01-31T10:30:00.000Z"],
  ["2026-01-31t10:30:00+02:00", "2026-01-31T08:30:00.000Z"],
])("reads --since %s", (text, instant) => expect(parseSince(text, now)).toBe(instant));

it.each(["", "01/02/2026", "2026-02-30", "2026-13-01", "5", "1m"])("does not guess at --since %j", (text) => {
  expect(() => parseSince(text, now)).toThrow(/neither a date/);
});

it.each([
  "acme/shop",
  "acme/shop#0",
  "acme/..#1",
  "acme/shop#1x",
  "#99999999999",
  "https://github.example/acme/shop/commit/1",
])("refuses %s as an item", (text) => {
  expect(() => parseItem(text)).toThrow(/names no item/);
});

it.each(["https://github.example/acme/shop/pull/7", "https://example.test/git/acme/shop/issues/7#note"])(
  "reads %s as an item",
  (text) => expect(parseItem(text)).toEqual({ repo: "acme/shop", number: 7 }),
);
