import { expect, it } from "vitest";
import { pageOf } from "./diff-pages";

const allPages = (hunks) =>
  Array.from({ length: pageOf(hunks, 1).pages }, (_, index) => pageOf(hunks, index + 1));

it("gives a small diff, or an empty one, as one page", () => {
  const text = "@@ -1 +1 @@\n-a\r\n+b\n \n\\ No newline at end of file\n";
  expect(allPages(text)).toEqual([{ text, pages: 1, endsMidLine: false }]);
  expect([pageOf("", 1).text, pageOf(text, 2)]).toEqual(["", null]);
});

it("puts every line on exactly one page, under its own number", () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `+${index + 11}`);
  const pages = allPages(`@@ -10,2 +10,5001 @@\n kept\n-old\n${lines.join("\n")}\n`);
  expect(pages.flatMap(({ text }) => text.match(/^\+.*/gm))).toEqual(lines);
  expect(pages.slice(1).map(({ text }) => text.split("\n", 2))).toEqual([
    ["@@ -12 +2008 @@ continued", "+2008"],
    ["@@ -12 +4008 @@ continued", "+4008"],
  ]);
});

it("parts a huge line between characters, and says that it goes on", () => {
  const line = `a${"😀".repeat(120_000)}`;
  const pages = allPages(`@@ -0,0 +1 @@\n+${line}\n`);
  const pieces = pages.map(({ text }) => text.split("\n")[1].slice(1));
  expect(pieces.join("") === line && pieces.every((piece) => piece.isWellFormed())).toBe(true);
  expect(pages.map(({ endsMidLine }) => endsMidLine)).toEqual([true, true, false]);
});
