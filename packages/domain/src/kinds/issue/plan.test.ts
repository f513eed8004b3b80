import { describe, expect, it } from "vitest";
import { entry, started, working } from "../../../test/stages";
import { Story } from "../../../test/story";
import { outcomeOf } from "../../item/life";
import { issueKind } from "./kind";

describe("route:human-only", () => {
  it("outranks the ready label", () => {
    const story = new Story().shows({ issue: { labels: ["route:ready", "route:human-only"] } });
    expect([story.next(), outcomeOf(story.state)]).toEqual([null, "unstarted"]);
  });

  it("ends a run, and then the work, with no write", () => {
    const story = working();
    expect(story.next().transition).toBe("implement");
    expect(issueKind.interruption(story.input)).toBeNull();

    story.shows({ issue: { labels: ["route:ready", "agent001", "route:human-only"] } });
    expect(issueKind.interruption(story.input)).toMatch(/for people only/);
    story.verify({ outcome: "failed", failure: { cause: "cancelled", message: "" } });
    expect(story.next()).toBeNull();
    expect(story.state).toMatchObject({ life: { ending: "abandoned" }, agent: null });
  });
});

describe("taking the ready label off", () => {
  function unlabelled(story) {
    const { labels, timeline } = story.snapshot.issue;
    return story.shows({
      issue: {
        labels: labels.filter((label) => label !== "route:ready"),
        timeline: [...timeline, entry("unlabeled", { subject: "route:ready" })],
      },
    });
  }

  it("calls off an issue that has no branch", () => {
    expect(unlabelled(started()).next().summary).toBe("Stop work: route:ready was removed");
  });

  it("does not stop work on a branch", () => {
    expect(unlabelled(working()).next().transition).toBe("implement");
  });
});
