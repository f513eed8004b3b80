import { expect, it } from "vitest";
import { NOW, Story } from "../../test/story";
import { kindOf } from "../index";
import { inLineSince, projectItem } from "./project";

const LATER = "2026-03-01T13:00:00Z";
const started = { type: "item.started", by: "maintainer" };
const finished = { type: "item.finished", outcome: "merged", notice: null };
const event = { type: "item.waiting", id: "w", wait: { reason: "agent", summary: "", patienceMs: null } };

it.each([
  ["is in progress", [started]],
  ["is over, and has been asked a question", [started, finished]],
  ["was never started, and has been asked a question", []],
])("asks for an agent from the place that its row holds, if it %s", (_how, events) => {
  const { state } = new Story().given(...events, event);
  const kind = kindOf(state.key);
  const { item } = projectItem(kind, state, state, { event, at: LATER, actor: { kind: "system" } });
  expect([item.startedAt, inLineSince(kind, state, LATER)]).toEqual([NOW, NOW]);
});

it("goes to the back when it starts again", () => {
  const { state } = new Story().given(started, finished);
  expect(inLineSince(kindOf(state.key), state, LATER)).toBe(LATER);
});

it("keeps out of its title what would reverse the text beside it", () => {
  const story = new Story().shows({ issue: { title: "Open \u202egnp.exe" } });
  story.next();
  expect(story.state.title).toBe("Open gnp.exe");
});
