import { describe, expect, it } from "vitest";
import { EARLIER, entry, landed } from "../../../../test/stages";
import { NOW, sha } from "../../../../test/story";
import { errorWait } from "../../../item/plan/waits";
import { planNext } from "../../../registry/items";

const withQueue = (policy) => landed(policy).shows({ repository: { rules: { mergeQueue: true } } });
const queuedByUs = () => withQueue().given({ type: "pull.enqueued", sha: sha(2), base: "main" });
const removed = (subject, at = NOW) => ({ pull: { timeline: [entry("dequeued", { subject, at })] } });

/** Unlike `queuedByUs`, it remembers when the request was sent, and what for. */
function queuedByAStep() {
  const story = withQueue({ risk: { merge: "low" } });
  story.next();
  story
    .given({ type: "command.started", index: 0 })
    .shows({ pull: { isQueued: true } })
    .verify();
  return story;
}

describe.each([
  ["we", queuedByUs],
  ["a person", withQueue],
])("a pull request that %s queued", (_, queued) => {
  it.each(["CI_FAILURE", "CI_TIMEOUT", "MERGE_CONFLICT", "failed_checks"])(
    "is repaired once after %s",
    (why) => {
      const story = queued().shows(removed(why));
      expect(story.next().transition).toBe("assign");
      expect(story.state.work.attempt.feedback).toMatchObject([
        { kind: "queue", text: expect.stringContaining(why) },
      ]);
      story.given({ type: "step.superseded" }, { type: "item.moved", stage: "landed" });
      expect(story.next().transition).toBe("enqueue");
    },
  );
});

it("parks the issue when a person removes what we queued, and only then", () => {
  expect(queuedByUs().shows(removed("MANUAL")).next().reason).toBe("parked");
  expect(withQueue().shows(removed("MANUAL")).next().transition).toBe("enqueue");
});

it("takes out what a person queued for a stop that came in shadow mode, once that ends", () => {
  const story = withQueue().shows({ pull: { isQueued: true } });
  expect(story.next().reason).toBe("mergeQueue");
  const { policy } = story;
  story.policy = { ...policy, shadow: true };
  story.given({ type: "item.parked", summary: "Stopped.", needsAttention: false });
  story.next();
  story.next();
  story.policy = policy;
  expect(story.next().transition).toBe("dequeue");
});

it("takes out what a person queued for a stop that an error kept it from answering", () => {
  const story = withQueue().shows({ pull: { isQueued: true } });
  story.next();
  story.given(
    { type: "item.parked", summary: "Stopped.", needsAttention: false },
    { type: "item.waiting", id: "w9", wait: errorWait(story.input, "GitHub answered 503.") },
  );
  expect(story.next().transition).toBe("dequeue");
});

it("leaves what a person queues after a stop", () => {
  const story = withQueue().given({ type: "item.parked", summary: "Stopped.", needsAttention: false });
  story.next();
  expect(story.shows({ pull: { isQueued: true } }).next().reason).toBe("parked");
});

it.each([
  ["no removal", []],
  ["only an earlier removal", [entry("dequeued", { subject: "MANUAL", at: EARLIER })]],
])("keeps its place for five minutes while a read shows it unqueued, with %s", (_, timeline) => {
  const story = queuedByAStep();
  story.shows({ pull: { isQueued: false, timeline } });
  const reasonAt = (now) => planNext({ ...story.input, now }).decision.wait.reason;
  expect(["2026-03-01T12:04:59Z", "2026-03-01T12:05:00Z"].map(reasonAt)).toEqual(["github", "parked"]);
  expect(story.shows(removed("MANUAL")).next().reason).toBe("parked");
});

it("does not blame a head for the ejection of an earlier one", () => {
  expect(withQueue().shows(removed("CI_FAILURE", "2026-03-01T08:00:00Z")).next().transition).toBe("enqueue");
});

it("takes it out again when a person accepts a removal that did not happen", () => {
  const story = queuedByUs().shows({ pull: { isQueued: true, labels: ["do-not-merge"] } });
  story.next();
  expect(story.verify().status).toBe("diverged");
  story.given({ type: "hold.noticed" }).answers("accept");
  expect(story.state.work.delivery.queue.status).toBe("queued");
  expect(story.next().transition).toBe("dequeue");
});

it.each([
  [NOW, "overtaken"],
  [EARLIER, "diverged"],
])("takes a removal at %s for the undoing of its request only if it came after the plan", (at, status) => {
  const story = withQueue({ risk: { merge: "low" } });
  story.next();
  expect(story.shows(removed("MANUAL", at)).verify().status).toBe(status);
});

it.each(["merged", "open"])(
  "still watches for its merge after a removal that may have come too late: %s",
  (state) => {
    const story = queuedByAStep();
    expect(story.shows({ pull: { labels: ["do-not-merge"] } }).next().transition).toBe("dequeue");
    story.shows({ pull: { state, isQueued: false } }).verify();
    expect(story.state.work.delivery.sent?.sha).toBe(sha(2));
  },
);

it("blames no rule for a merge that follows its removal from the queue", () => {
  const story = queuedByUs().has({ delivery: { sent: { sha: sha(2), digest: null, rule: { id: "docs" } } } });
  expect(story.given({ type: "pull.dequeued" }).state.work.delivery.sent).toMatchObject({
    sha: sha(2),
    rule: null,
  });
});

it("does not take a read from before its request for a removal, though a later step was called off", () => {
  const story = withQueue({ risk: { merge: "low" } });
  story.next();
  story.shows({ pull: { isQueued: true } }).verify();
  expect(story.shows({ pull: { labels: ["do-not-merge"] } }).next().transition).toBe("dequeue");
  story.given({ type: "step.superseded" }).shows({ pull: { isQueued: false, labels: [] } });
  story.capacity = { ...story.capacity, lagMs: 5000 };
  expect(story.next().summary).toContain("older state");
});

describe("abandoning an issue", () => {
  const inQueue = { pull: { isQueued: true } };

  it("takes out a pull request that we queued, once", () => {
    const story = queuedByUs().shows(inQueue).answers("abandon");
    expect(story.next().transition).toBe("dequeue");
    story.shows({ pull: { isQueued: false } }).verify();
    expect(story.shows(inQueue).next()).toBeNull();
  });

  it("does so even before the step that queued it is verified", () => {
    const story = withQueue({ risk: { merge: "low" } });
    story.next();
    story.given({ type: "command.started", index: 0 }).shows(inQueue).answers("abandon");
    expect(story.next().transition).toBe("dequeue");
  });

  it("does so when an unanswered request arrives afterwards, and looks for that for a while", () => {
    const story = withQueue({ risk: { merge: "low" } });
    story.next();
    story.given({ type: "command.started", index: 0 }).answers("abandon");
    expect(story.next()).toMatchObject({ reason: "mergeQueue", until: expect.any(String) });
    expect(planNext({ ...story.input, now: "2026-03-01T12:16:00Z" }).decision.kind).toBe("done");
    expect(story.shows(inQueue).next().transition).toBe("dequeue");
  });

  it("leaves what a person queued, before or afterwards", () => {
    expect(withQueue().shows(inQueue).answers("abandon").next()).toBeNull();
    const story = queuedByUs().answers("abandon");
    expect([story.next(), story.shows(inQueue).next()]).toEqual([null, null]);
  });
});
