import { describe, expect, it } from "vitest";
import { check, EARLIER, entry, landed } from "../../test/stages";
import { NOW } from "../../test/story";

const LOW = { risk: { merge: "low" } };
const justNow = { head: { since: NOW } };

it("does not take checks that it cannot read for a pass", () => {
  const unreadable = () => landed(LOW).shows({ pull: { checks: null } });
  expect(landed(LOW).next()).toMatchObject({ transition: "merge", risk: "low" });
  expect(unreadable().has(justNow).next().reason).toBe("firstCheck");
  expect(unreadable().next().reasons).toContainEqual({
    code: "noChecks",
    risk: "high",
    message: "This credential cannot read the checks. That is not a pass.",
  });
});

describe("a skipped job beside one that passed", () => {
  const LATER = "2026-03-01T13:00:00Z";
  const skipped = (...timeline) =>
    landed(LOW).shows({ pull: { timeline, checks: [check("lint", "passed"), check("test", "skipped")] } });

  it("is awaited, and then named as a High finding, if it was skipped on a draft", () => {
    expect(skipped(entry("markedReady")).has(justNow).next().reason).toBe("firstCheck");
    expect(skipped(entry("markedReady")).next().reasons).toContainEqual({
      code: "skippedChecks",
      risk: "high",
      message: "Skipped while this was a draft, and not run since: test. That is not a pass.",
    });
  });

  it.each([
    ["it was never a draft", skipped()],
    ["it was ready by then", skipped(entry("markedReady", { at: EARLIER }))],
    [
      "it was a draft only later",
      skipped(entry("convertedToDraft", { at: LATER }), entry("markedReady", { at: LATER })),
    ],
    [
      "the rules require only the other",
      skipped(entry("markedReady")).shows({ repository: { rules: { requiredChecks: ["lint"] } } }),
    ],
  ])("is harmless if %s", (_, story) => {
    expect(story.next()).toMatchObject({ transition: "merge", risk: "low" });
  });
});
