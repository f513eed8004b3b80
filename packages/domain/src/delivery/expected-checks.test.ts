import { expect, it } from "vitest";
import { usualChecks } from "./expected-checks";

const pull = (ran, areas = ["src"], isSettled = true) => ({
  ran: ran.split(" ").filter(Boolean),
  areas,
  isSettled,
});
const times = (count, one) => Array(count).fill(one);
const usual = (pulls, path = "src/a.ts") => usualChecks(pulls, [{ path, previousPath: null }]).join(" ");

it.each([
  ["no earlier pull request", [], ""],
  ["a single one", [pull("lint test")], "lint test"],
  ["one that was merged without a check", [pull("lint"), pull("lint test")], "lint test"],
  ["a check that few get", [pull("test docs"), ...times(2, pull("test"))], "test"],
  ["a renamed check", [...times(3, pull("unit")), ...times(7, pull("test"))], "unit"],
  ["some with no checks at all", [...times(5, pull("")), pull("test")], "test"],
  [
    "many whose checks are yet to come",
    [...times(9, pull("lint", ["src"], false)), pull("lint test")],
    "lint test",
  ],
  ["only one that is still open", [pull("test", ["src"], false)], "test"],
  ["a check run and a status of one name", [pull("test test")], "test test"],
])("learns from %s", (_, pulls, expected) => {
  expect(usual(pulls)).toBe(expected);
});

it("expects a path-filtered check unless the change keeps to folders that went without it", () => {
  const pulls = [...times(3, pull("test web", ["apps/web", ""])), pull("test", ["apps/api", ""])];
  expect(usual(pulls, "apps/api/src/a.ts")).toBe("test");
  expect(usual(pulls, "apps/web/src/a.ts")).toBe("test web");
  expect(usual(pulls, "apps/new/a.ts")).toBe("test web");
});
