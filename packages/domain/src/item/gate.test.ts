import { describe, expect, it } from "vitest";
import { Story } from "../../test/story";
import { finding } from "../kinds/issue/attempt/preflight";
import { move } from "../kinds/issue/step";
import { inboxOf } from "../registry/items";
import { buildPlan } from "./plan/build";
import { NO_ORDERS } from "./plan/veto";
import { pausedWait } from "./plan/waits";

const as = (role) => ({ kind: "person", name: role, role });
const approve = (entry, text = "") => ({ type: "answer", entry, verb: "approve", text });

function planOf({ input }, risk, body = "Hello") {
  return buildPlan({ issue: { number: 1 } }, input, {
    transition: "greet",
    summary: "Greet",
    commands: [{ kind: "github.comment", issue: 1, marker: "greeting", body, about: body }],
    findings: [{ code: "test", risk, message: "Because." }],
  });
}

function gated(risk, policy?) {
  const story = new Story(policy);
  return story.gate(planOf(story, risk));
}

describe("the gate", () => {
  it.each(["safe", "low"])("lets a %s plan run", (risk) => {
    expect(gated(risk).state.step.status).toBe("executing");
  });

  it.each([
    ["medium", "viewer", "operator"],
    ["high", "operator", "approver"],
    ["critical", "approver", "admin"],
  ])("keeps a %s plan from a %s, and runs it for an %s", (risk, lower, needed) => {
    const story = gated(risk);
    expect(story.when({ type: "lease", step: "s1" }).refused).toBe("stale");
    expect(story.when(approve("s1", "Fine."), as(lower)).refused).toBe("forbidden");
    expect(story.when(approve("s1", "Fine."), as(needed))).toBeNull();
    expect(story.gate(planOf(story, risk)).state.step).toMatchObject({ id: "s1", status: "executing" });
  });

  it("takes a written reason for a Critical plan", () => {
    expect(gated("critical").when(approve("s1"), as("admin")).message).toMatch(/written reason/);
  });

  it("takes an approval once", () => {
    const story = gated("high");
    story.when(approve("s1"), as("admin"));
    expect(story.when(approve("s1"), as("admin")).message).toMatch(/already decided/);
  });

  it("voids an approval when the plan changes, and shows the change", () => {
    const story = gated("high");
    story.when(approve("s1"), as("admin"));
    const { step } = story.gate(planOf(story, "high", "Goodbye")).state;
    expect(step).toMatchObject({ id: "s2", status: "awaiting" });
    expect(step.plan.notes).toEqual([
      "This replaces a plan that admin approved, which was to: Comment on #1: Hello.",
    ]);
  });

  it("clears nothing in shadow mode", () => {
    expect(gated("safe", { shadow: true }).state.step.status).toBe("shadow");
  });

  it("lets nobody approve an invalid transition", () => {
    const story = new Story().given({ type: "item.moved", stage: "triage" });
    story.gate(move(story.input, "landed"));
    expect(inboxOf(story.state)).toMatchObject([{ risk: "critical", verbs: ["reject"] }]);
    expect(story.when(approve("s1", "Please."), as("admin")).refused).toBe("invalid");
  });

  it.each([
    [{ code: "noCommits" }, "high"],
    [{ code: "unpushedCommits", files: 1 }, "low"],
    [{ code: "behindBase", commits: 1, base: "main" }, "safe"],
    [{ code: "mergeConflicts", files: ["a"], attempts: 0 }, "safe"],
    [{ code: "mergeConflicts", files: ["a"], attempts: 2 }, "critical"],
    [{ code: "branchMissing", branch: "b", hadCommits: true }, "medium"],
    [{ code: "labelMismatch", expected: ["a"], actual: [] }, "safe"],
  ])("grades the finding %j as %s", (found, risk) => {
    expect(finding(found, new Story().policy).risk).toBe(risk);
  });
});

it("ends the wait of an abandoned issue that was deleted during a pause", () => {
  const story = new Story().given({ type: "item.finished", outcome: "abandoned", notice: null });
  story.gate({ kind: "wait", wait: pausedWait("By hand.") }).when({ type: "vanish", notice: "Deleted." });
  expect(story.state).toMatchObject({ life: { ending: "abandoned" }, wait: null });
});

describe("the fence", () => {
  it("stops a worker whose lease another has taken", () => {
    const story = gated("safe");
    story.when({ type: "lease", step: "s1" });
    story.when({ type: "lease", step: "s1" });
    expect(
      story.when({ type: "startCommands", step: "s1", indexes: [0], orders: NO_ORDERS, fence: 1 }).refused,
    ).toBe("fenced");
    expect(
      story.when({ type: "startCommands", step: "s1", indexes: [0], orders: NO_ORDERS, fence: 2 }),
    ).toBeNull();
  });

  it("starts a run only once", () => {
    const story = new Story().shows({ issue: { viewerReacted: true } });
    story.next();
    expect(story.when({ type: "startRun", step: "s1", index: 0, orders: NO_ORDERS })).toBeNull();
    expect(story.when({ type: "startRun", step: "s1", index: 0, orders: NO_ORDERS }).refused).toBe("stale");
  });
});
