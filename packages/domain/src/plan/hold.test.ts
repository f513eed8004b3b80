import { describe, expect, it } from "vitest";
import { landed, said, working } from "../../test/stages";
import { person } from "../../test/story";

/** The next step has no effect, and the notice of that is out. */
function held(story) {
  story.next();
  expect(story.verify().status).toBe("diverged");
  return story.given({ type: "hold.noticed" });
}

describe("accepting what is there", () => {
  it("waives that field for later steps", () => {
    const story = held(
      working()
        .given({ type: "item.moved", stage: "ready" })
        .shows({ issue: { labels: [] } }),
    );
    story.answers("accept").given({ type: "item.moved", stage: "ready" });
    expect(story.next().transition).toBe("assign");
    expect(story.verify()).toMatchObject({ status: "unverified", diffs: [{ path: "issue.labels" }] });
  });

  it("does not delete a doubled comment over and over", () => {
    const copy = (id) => ({
      ...said("Hello.\n\n<!-- checkweigh:hello -->", id),
      author: person("bot", { isViewer: true }),
    });
    const story = held(working().shows({ issue: { comments: [copy("C1"), copy("C2")] } }));
    expect(story.answers("accept").next().transition).toBe("implement");
  });

  it("never waives a merge", () => {
    const story = held(landed({ risk: { merge: "low" } })).answers("accept");
    expect(story.next().transition).toBe("merge");
    expect(story.verify().status).toBe("diverged");
  });
});
