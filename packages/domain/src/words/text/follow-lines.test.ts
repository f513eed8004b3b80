import { expect, it } from "vitest";
import { followLines } from "./follow-lines";

const diff = (first, second, added = "+two") =>
  `@@ -1,1 +${first},2 @@\n a\n+one\n@@ -9,3 +${second},3 @@\n b\n-old\n${added}\n c\n`;

it("moves each line as far as the change nearest to it has moved", () => {
  expect([2, 11, 12].map(followLines(diff(1, 10), diff(3, 20)))).toEqual([4, 21, 22]);
});

it("follows nothing into a diff that changes other lines", () => {
  expect(followLines(diff(1, 10), diff(1, 10, "+three"))).toBeNull();
  expect(followLines(diff(1, 10), "")).toBeNull();
});
