import { expect, it } from "vitest";
import { call, fail, hang, playbook, say, servePlaybook, usageLimit, when } from "../index";
import { scriptProblems } from "./validate";

const needs = (tool, ...dependencies) => call(tool, { params: () => ({}), dependencies });
const down = fail({ status: 500, message: "down" });

it.each([
  ["no actions", [], "it has no actions"],
  ["an action after the end", [hang(), say("late")], 'say("late") is unreachable'],
  ["text that a failure replaces", [say("lost"), down], 'say("lost") is unreachable'],
  ["a dependency that nothing provides", [needs("a", "id")], "which nothing provides"],
  ["a dependency provided too late", [needs("a", "id"), call("b").after({ id: String })], "only the later"],
  ["a call that depends on itself", [needs("a", "x").after({ x: String })], "circular: x → x"],
  [
    "a circle",
    [needs("a", "y").after({ x: String }), needs("b", "x").after({ y: String })],
    "circular: y → x → y",
  ],
])("finds %s", (_name, actions, problem) => {
  expect(scriptProblems(playbook(when("go", actions)))).toEqual([expect.stringContaining(problem)]);
});

it("finds a turn that a repeatable one hides, and accepts the other order", async () => {
  const turns = [when("fix", [say("")], { repeatable: true }), when("fix the build", [say("")])];
  await expect(servePlaybook(playbook(...turns))).rejects.toThrow('when("fix the build"): unreachable');
  expect(scriptProblems(playbook(...turns.toReversed()))).toEqual([]);
});

it("refuses a failure that no provider could send", () => {
  expect(() => fail({ status: 200, message: "" })).toThrow("from 400 to 599");
  expect(() => usageLimit({ resetsAt: 1_900_000_000 })).toThrow("valid Date");
});
