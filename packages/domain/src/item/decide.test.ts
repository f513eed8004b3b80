import { expect, it } from "vitest";
import { landed } from "../../test/stages";

it("records no wait from a worker whose step has ended without it", () => {
  const story = landed({ risk: { merge: "low" } });
  story.next();
  const wait = { reason: "github", summary: "It failed.", patienceMs: 1, isError: true };
  const late = { type: "wait", id: "w9", wait, during: story.state.step.id };
  expect(story.when(late)).toBeNull();
  expect(story.given({ type: "step.superseded" }).when(late)).toMatchObject({ refused: "stale" });
});
