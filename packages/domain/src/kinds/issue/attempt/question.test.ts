import { expect, it } from "vitest";
import { NOW, person, Story } from "../../../../test/story";
import { plus } from "../../../words/instant";
import { planQuestion } from "./question";

const said = (body, afterMs, author = person("maintainer")) => ({
  body,
  author,
  createdAt: plus(NOW, afterMs),
});
const earlier = said("An earlier remark.", -1000);
const ours = said("Red?\n\n<!-- checkweigh:question-r1 -->", 0, person("maintainer", { isViewer: true }));

it.each([
  ["a writer's reply", [earlier, ours, said("Yes.", 0)], "Yes."],
  ["a reply after our comment was deleted", [earlier, said("Yes.", 1000)], "Yes."],
  ["no earlier remark", [earlier, ours], undefined],
  ["no outsider's reply", [ours, said("No.", 1000, person("outsider", { canWrite: false }))], undefined],
  ["no slash command", [ours, said("/retry", 1000)], undefined],
])("takes %s as the answer", (_, comments, text) => {
  const { input } = new Story().shows({ issue: { comments } });
  const state = { ...input.state, runs: [{ id: "r1", endedAt: NOW }] };
  const decision = planQuestion({ ...input, state }, { id: "r1", text: "Red?", isPosted: true });
  expect(decision).toMatchObject(text ? { facts: [{ text }] } : { wait: { reason: "question" } });
});
