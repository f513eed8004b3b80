import { expect, it } from "vitest";
import { started } from "../../../../test/stages";
import { NOW } from "../../../../test/story";
import { applyBodyEdits } from "../../../rules/body/splice";
import { openTodos } from "./text";

const open = (written, todos) => {
  const body = applyBodyEdits("", [{ kind: "addTodos", todos: written }], NOW);
  return openTodos(started().shows({ issue: { body } }).has({ attempt: { todos } }).input);
};

it.each([
  ["API を追加", "API を文書化"],
  ["Support C++", "Support C#"],
  ["Handle x < 0", "Handle x > 0"],
])("does not take %s for %s", (first, second) => {
  expect(open([first, second], { done: [first] })).toEqual([second]);
  expect(open([first], { added: [second] })).toEqual([first, second]);
});

it("knows an agent's todo again once it is written into the body", () => {
  const todo = "Ask @shop  about\n<b>\u0007, which fixes #3";
  expect(open([todo], { added: [todo] })).toHaveLength(1);
  expect(open([todo], { added: [todo], done: [todo] })).toEqual([]);
});

it("leaves an agent's manual todos to people, however they are marked", () => {
  expect(open([], { added: ["[Manual] Deploy", "Sign *(manual)*", "Test"] })).toEqual(["Test"]);
});
