import { expect, it } from "vitest";
import { meets, requiredNames } from "./required-checks";

const passed = (context, name = context) => ({ context, check: { name, status: "passed" } });

it.each([
  ["ci / * (push)", "ci / test/unit (push)", true],
  ["ci", "ci / test", false],
  ["node 2?", "node 22", true],
  ["a.b+", "axbb", false],
  ["shard [1-3]", "shard 2", true],
  ["shard [!1-3]", "shard 2", false],
  ["{lint,test-*}", "test-unit", true],
  ["what\\?", "what?", true],
  ["what\\?", "whats", false],
  ["[z-a]", "b", false],
])("the pattern %j and the check %j: %s", (pattern, context, isMet) => {
  expect(meets([pattern], [passed(context)])).toBe(isMet);
});

it("requires a job under the name that it has without its event", () => {
  const context = "ci / test (pull_request)";
  expect(requiredNames([context], [passed(context, "ci / test")])).toEqual(["ci / test"]);
  expect(requiredNames([context], [passed("ci / test (push)", "ci / test")])).toEqual([context]);
});
