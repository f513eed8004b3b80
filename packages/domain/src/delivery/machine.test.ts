import { describe, expect, it } from "vitest";
import { check, EARLIER, landed } from "../../test/stages";
import { NOW, person, sha } from "../../test/story";
import { OUR_OWN } from "../rules/risk/provenance";
import { defaultBaseOf } from "./base";
import { planDelivery } from "./machine";

function candidateOf(story, fields) {
  const { snapshot, state } = story.given({ type: "checks.appeared" }).input;
  const { pull, branch, comparison, repository } = snapshot;
  return {
    ...story.input,
    ...{ pull, branch, comparison, base: defaultBaseOf(repository), delivery: state.work.delivery },
    ...{
      takesCommits: true,
      since: EARLIER,
      provenance: OUR_OWN,
      owedChecks: [],
      cautions: [],
      goal: "merge",
    },
    ...{ objections: [], carriedRemarks: [], excusedChecks: [] },
    ...fields,
  };
}

const gist = (move) => move.wait?.summary ?? move.draft?.transition ?? move.feedback?.[0].kind ?? move.kind;

it("gives one reason at a time, in the order of its guards", () => {
  const review = { id: "R1", author: person("maintainer"), state: "changesRequested", body: "No.", at: NOW };
  const obstacles = [
    [{ branch: { head: { sha: sha(9) } } }, "The pull request has not caught up with its branch."],
    [{ pull: { base: "other" } }, "#2 now targets other, not main."],
    [{ pull: { reviews: [review] } }, "review"],
    [{ comparison: { conflicts: ["a.js"] } }, "conflict"],
    [{ pull: { checks: [check("test", "pending")] } }, "Checks are running."],
    [{ pull: { isDraft: true } }, "#2 is a draft. Mark it ready for review to let it merge."],
    [{ comparison: { behind: 1 }, repository: { rules: { requireUpToDate: true } } }, "updateBranch"],
    [{ pull: { mergeState: "unknown" } }, "The forge is working out whether it can merge."],
    [{}, "merge"],
  ];
  const reasons = obstacles.map((_, first) => {
    const story = obstacles.slice(first).reduce((so, [patch]) => so.shows(patch), landed());
    return gist(planDelivery(candidateOf(story)));
  });
  expect(reasons).toEqual(obstacles.map(([, reason]) => reason));
});

it("goes no further than green checks when that is its goal", () => {
  const story = landed().shows({ pull: { isDraft: true } });
  expect(planDelivery(candidateOf(story, { goal: "green" }))).toMatchObject({ kind: "green", missing: [] });
});

describe("on a base that is not the default branch", () => {
  function toRelease(story, base, fields) {
    const usual = defaultBaseOf(story.snapshot.repository);
    const release = {
      ...usual,
      name: "release",
      sha: sha(8),
      ...base,
      rules: { ...usual.rules, ...base?.rules },
    };
    return planDelivery(
      candidateOf(story.shows({ pull: { base: "release" } }), { base: release, ...fields }),
    );
  }

  it("merges into that base, by its rules", () => {
    expect(toRelease(landed(), { rules: { mergeMethods: ["rebase"] } }).draft).toMatchObject({
      commands: [{ kind: "github.merge", base: "release", method: "rebase" }],
      change: { base: sha(8) },
    });
  });

  it("expects the checks that that base requires", () => {
    const { draft } = toRelease(landed(), { rules: { requiredChecks: ["backport"] } });
    expect(draft.findings).toContainEqual(expect.objectContaining({ code: "missingChecks", risk: "high" }));
  });

  it("blames that base for a check that fails there too", () => {
    const checks = [check("test", "failed")];
    const story = landed().shows({ pull: { checks } }).given({ type: "checks.baseRed" });
    expect(gist(toRelease(story, { checks }, { since: NOW }))).toBe("test fails on release too.");
  });
});
