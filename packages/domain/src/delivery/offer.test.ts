import { expect, it } from "vitest";
import { landed } from "../../test/stages";

it("says so when a merge would change no file", () => {
  expect(landed().next().reasons).toContainEqual(expect.objectContaining({ code: "emptyMerge" }));
  const files = [{ path: "a.js", previousPath: null, status: "added", additions: 1, deletions: 0 }];
  const { reasons } = landed()
    .shows({ comparison: { diff: { files } } })
    .next();
  expect(reasons.map(({ code }) => code)).not.toContain("emptyMerge");
});

it("waits for open threads only where a rule asks that they be resolved", () => {
  const threads = (isResolved) => ({ pull: { threads: [{ id: "T1", isResolved, comments: [] }] } });
  const story = landed().shows(threads(false));
  expect(story.next().transition).toBe("merge");
  story.shows({ repository: { rules: { requireResolvedThreads: true } } });
  expect(story.next()).toMatchObject({
    reason: "rules",
    summary: "Review threads must be resolved: 1 open.",
  });
  expect(story.shows(threads(true)).next().transition).toBe("merge");
});

it("asks a person when the policy's merge method is not allowed", () => {
  expect(landed({ merge: { method: "rebase" } }).next()).toMatchObject({
    ask: { kind: "stuck" },
    summary: "main does not allow the merge method rebase. It allows: squash.",
  });
});

it("says which merge methods would do when the base allows none of them", () => {
  const story = landed().shows({ repository: { rules: { mergeMethods: [] } } });
  expect(story.next().summary).toMatch(
    /^main allows no merge method .* Allow squash, merge commits or rebase\.$/,
  );
});
