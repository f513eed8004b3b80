import { expect, it } from "vitest";
import { landed } from "../../test/stages";
import { sha } from "../../test/story";

const started = { type: "command.started", index: 0 };

it.each([
  ["its only request", [started], undefined],
  ["a second request, since the first may have arrived late", [started, started], sha(2)],
])("knows whether a merge may be its own after the refusal of %s", (_which, requests, sent) => {
  const story = landed({ risk: { merge: "low" } });
  expect(story.next().transition).toBe("merge");
  story.given(...requests, { type: "step.failed", message: "#2 is not mergeable." });
  expect(story.state.work.delivery.sent?.sha).toBe(sent);
});
