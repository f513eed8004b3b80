import { describe, expect, it } from "vitest";
import { entry, landed, said, working } from "../../../test/stages";
import { person } from "../../../test/story";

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

describe("a hold", () => {
  const us = person("checkweigh[bot]", { isViewer: true, isBot: true });
  const onLabels = () => held(landed().shows({ issue: { labels: [] } }));
  const onMerge = () => held(landed({ risk: { merge: "low" } }));
  const ended = (state, actor = person("maintainer")) => ({ state, timeline: [entry("closed", { actor })] });

  it.each([
    ["merges", onLabels, { pull: ended("merged") }, "finish"],
    [
      "merges under our own login",
      onLabels,
      { pull: ended("merged", person("me", { isViewer: true })) },
      "finish",
    ],
    ["merges where our merge was dropped", onMerge, { pull: ended("merged") }, "finish"],
    ["closes the pull request", onLabels, { pull: ended("closed") }, "withdraw"],
    ["closes the issue", onLabels, { issue: ended("closed") }, "withdraw"],
  ])("ends when a person %s", (_, hold, shown, transition) => {
    const story = hold().shows(shown);
    expect([story.next().transition, story.state.hold]).toEqual([transition, null]);
  });

  it("stays when the merge may be the held step's own", () => {
    expect(
      onMerge()
        .shows({ pull: ended("merged", us) })
        .next().reason,
    ).toBe("hold");
  });

  it("stays when the merge came before the held step", () => {
    expect(held(landed().shows({ pull: ended("merged") })).next().reason).toBe("hold");
  });
});
