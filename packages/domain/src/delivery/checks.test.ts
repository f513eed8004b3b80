import { describe, expect, it } from "vitest";
import { check, EARLIER, entry, landed } from "../../test/stages";
import { NOW } from "../../test/story";

const LOW = { risk: { merge: "low" } };
const justNow = { attempt: { head: { since: NOW } } };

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

describe("what is said of the checks", () => {
  const showing = (checks, checkSigns = {}, repository = {}) =>
    landed(LOW).shows({ pull: { checks, checkSigns }, repository });
  const said = (story) => {
    const { risk, message } = story.next().reasons.find(({ code }) => /checks$/i.test(code));
    return `${risk}: ${message}`;
  };
  const usually = (...ran) => ({ recentPulls: [{ isSettled: true, ran, areas: [] }] });
  const lint = check("lint", "passed");
  const deploy = { baseChecks: [check("deploy", "passed")] };

  it.each(
    [
      [
        "safe: Checks passed: lint. Skipped: docs. Neutral: size.",
        [lint, check("docs", "skipped"), check("size", "neutral")],
      ],
      ["safe: Passed: lint. Skipped: test.", [lint, check("test", "skipped")], usually("lint", "test")],
      ["high: No check passed. Skipped: test. That is not a pass.", [check("test", "skipped")]],
      ["high: No check passed. Neutral: test. That is not a pass.", [check("test", "neutral")]],
      ["high: Queued, and never started: CI. That is not a pass.", [lint, check("CI", "queued", EARLIER)]],
      ["high: Expected checks have not reported: CI. That is not a pass.", [lint], { emptyRuns: ["CI"] }],
      ["high: Expected checks have not reported: lint. That is not a pass.", [lint], usually("lint", "lint")],
      [
        "high: Required checks have not reported: test. That is not a pass.",
        [lint],
        {},
        { rules: { requiredChecks: ["test"] } },
      ],
      ["high: No checks were reported for this commit. That is not a pass.", [], {}, { hasCiFiles: true }],
      ["safe: Checks passed: lint. Seen only on main, and not reported here: deploy.", [lint], {}, deploy],
      ["safe: Checks passed: lint.", [lint], usually("lint"), deploy],
      [
        "safe: No checks were reported: this repository seems to have no CI for pull requests. That is not a pass.",
        ...[[], usually(), deploy],
      ],
    ].map(([expected, ...shown]) => [expected, showing(...shown)]),
  )("%s", (expected, story) => {
    expect(said(story)).toBe(expected);
  });

  it("gives the default branch's checks a moment only while no pull request shows what to expect", () => {
    expect(showing([lint], {}, deploy).has(justNow).next().summary).toBe("Giving deploy a moment to report.");
    expect(showing([lint], usually("lint"), deploy).has(justNow).next().transition).toBe("merge");
  });

  it("counts a missing check's time from the end of the last one, which it may follow", () => {
    expect(showing([lint], { ...usually("coverage"), lastEndedAt: NOW }).next().reason).toBe("firstCheck");
  });

  it("offers no merge that GitHub would refuse for a required check, and names the check in the inbox", () => {
    const story = showing([lint], {}, { rules: { requiredChecks: ["test"] } }).shows({
      pull: { mergeState: "blocked" },
    });
    expect(story.next()).toMatchObject({
      summary: "Required checks have not reported: test.",
      patienceMs: 600_000,
    });
  });
});

it("asks afresh, naming the check, when one goes missing from a merge that was High already", () => {
  const [whole, lacking] = [
    landed().next(),
    landed()
      .shows({ pull: { checkSigns: { earlier: ["e2e"] } } })
      .next(),
  ];
  expect([whole.risk, lacking.risk]).toEqual(["high", "high"]);
  expect(lacking.hash).not.toBe(whole.hash);
  expect(lacking.summary).toContain("e2e");
});
