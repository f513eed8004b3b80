import { describe, expect, it } from "vitest";
import { said, working } from "../../../../test/stages";
import { sha } from "../../../../test/story";

/** A run has ended well, and its push is planned. */
function ran(story, change) {
  story.next();
  story.verify({
    outcome: "changed",
    result: {},
    change: { patch: "p1", tree: sha(4), isEmpty: false, conflictMarkers: [], ...change },
  });
  expect(story.next().transition).toBe("publish");
  return story;
}

describe("work that awaits its push goes back to the agent", () => {
  it.each([
    ["when the push is rejected with a reason", (story) => story.answers("reject", "Use tabs.")],
    [
      "on /pivot",
      (story) => story.shows({ issue: { comments: [{ ...said("/pivot Use tabs."), viewerReacted: true }] } }),
    ],
  ])("%s", (_, object) => {
    const story = object(ran(working({ risk: { push: "medium" } })));
    story.next();
    story.verify();
    expect(story.next().commands).toMatchObject([
      { kind: "agent.run", carry: { patch: "p1" }, prompt: expect.stringContaining("Use tabs.") },
    ]);
  });
});
