import { describe, expect, it } from "vitest";
import { landed, said, started } from "../../../test/stages";
import { sha } from "../../../test/story";
import { issueKind } from "../../kinds/issue/kind";
import { inboxOf } from "../../registry/items";
import { NO_ORDERS, vetoOf } from "./veto";

const deed = (transition) => ({ transition, commands: [], restsOn: {} });
const FREE = landed().state;
const objecting = (cause) => ({ ...NO_ORDERS, objections: [{ cause, summary: "No." }] });
const VETOES = {
  pause: [FREE, { ...NO_ORDERS, pause: "Paused." }],
  shadow: [FREE, { ...NO_ORDERS, isShadow: true }],
  stop: [{ ...FREE, life: { status: "parked", summary: "Stopped." } }, NO_ORDERS],
  humanOnly: [FREE, objecting("humanOnly")],
  closed: [FREE, objecting("closed")],
};

describe.each(Object.entries(VETOES))("%s", (cause, [state, orders]) => {
  it("stops every step that takes work further, and any step that it does not know", () => {
    const steps = [
      "triage",
      "assign",
      "implement",
      "publish",
      "land",
      "buildTrain",
      "merge",
      "enqueue",
      "new",
    ];
    expect(steps.map((step) => vetoOf(issueKind, deed(step), state, orders)?.cause)).toEqual(
      steps.map(() => cause),
    );
  });

  it("lets what we queued leave the merge queue", () => {
    const { work } = landed().given({ type: "pull.enqueued", sha: sha(2), base: "main" }).state;
    expect(vetoOf(issueKind, deed("dequeue"), { ...state, work }, orders)).toBeNull();
  });
});

it("calls a cleared step off instead of starting its command", () => {
  const story = landed({ risk: { merge: "low" } });
  story.next();
  story.answers("stop");
  story.when({ type: "startCommands", step: story.state.step.id, fence: 0, indexes: [0], orders: NO_ORDERS });
  expect(story.state.step).toMatchObject({ status: "superseded", progress: [{ startedAt: null }] });
});

it("keeps a merge rejected when another plan is rejected after it", () => {
  const story = landed();
  story.next();
  story.answers("reject").shows({ issue: { comments: [said("/reset")] } });
  expect(story.next().transition).toBe("reset");
  story.answers("reject").given({ type: "input.handled", ids: ["C1"] });
  expect(story.next().reason).toBe("rejected");
});

it("keeps a merge rejected when the repository takes up a merge queue", () => {
  const story = landed();
  story.next();
  story.answers("reject").shows({ repository: { rules: { mergeQueue: true } } });
  expect(story.next().reason).toBe("rejected");
});

it("puts a hold in the inbox when its notice may not be posted", () => {
  const story = started().given({ type: "item.moved", stage: "ready" });
  story.next();
  expect(story.verify().status).toBe("diverged");
  story.shows({ issue: { labels: ["route:human-only"] } });
  expect(story.next().reason).toBe("hold");
  expect(inboxOf(story.state)).toMatchObject([{ kind: "diverged" }]);
});

describe("a pull request that a person queued", () => {
  const inQueue = { repository: { rules: { mergeQueue: true } }, pull: { isQueued: true } };

  it("leaves the queue at a stop that comes while it is there", () => {
    const story = landed().shows(inQueue);
    expect(story.next().reason).toBe("mergeQueue");
    expect(story.answers("stop").next().transition).toBe("dequeue");
    expect(
      landed()
        .shows(inQueue)
        .shows({ issue: { comments: [said("/stop")] } })
        .next().transition,
    ).toBe("dequeue");
  });

  it("stays if the stop came first", () => {
    const story = landed().answers("stop");
    story.next();
    story.shows(inQueue);
    expect([story.next().reason, story.next().reason]).toEqual(["parked", "parked"]);
  });
});
