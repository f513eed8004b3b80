import { describe, expect, it } from "vitest";
import { check, EARLIER, landed, said } from "../../test/stages";
import { NOW, person, sha } from "../../test/story";

const BEFORE = "2026-03-01T08:00:00Z";
const BETWEEN = "2026-03-01T10:00:00Z";
const AUTOMATIC = { risk: { merge: "low" }, merge: { countGitHubApproval: true } };

const comment = (fields) => ({ ...said("Do not merge this."), createdAt: BETWEEN, ...fields });
const review = (state, fields) => ({
  ...{ id: `R-${state}`, author: person("maintainer"), state, body: "", commit: sha(2), at: BETWEEN },
  ...fields,
});
const planFor = (pull, policy = AUTOMATIC) => landed(policy).shows({ pull }).next();

describe("an automatic merge becomes an approval, which quotes the writer,", () => {
  it.each([
    ["after a comment", { comments: [comment()] }],
    ["after a comment in the very second of the commit", { comments: [comment({ createdAt: EARLIER })] }],
    ["after an edit of an older comment", { comments: [comment({ createdAt: BEFORE, editedAt: BETWEEN })] }],
    [
      "after the token's own owner comments",
      { comments: [comment({ author: person("maintainer", { isViewer: true }) })] },
    ],
    [
      "after a comment of theirs that a stranger may have edited",
      { comments: [comment({ author: person("maintainer", { canWrite: false }), wasWriters: true })] },
    ],
    ["after a review that only comments", { reviews: [review("commented", { body: "Do not merge this." })] }],
    [
      "after a comment in a resolved thread",
      { threads: [{ id: "T1", path: "a.js", line: 1, isResolved: true, comments: [comment()] }] },
    ],
    [
      "though they had approved before",
      { comments: [comment()], reviews: [review("approved", { at: EARLIER })] },
    ],
    [
      "though someone else has approved since",
      { comments: [comment()], reviews: [review("approved", { author: person("other"), at: NOW })] },
    ],
    [
      "though the commit is dated in the future",
      { comments: [comment()], changedAt: "2027-01-01T00:00:00Z" },
    ],
    [
      "though the base has been merged in since",
      { comments: [comment({ createdAt: BEFORE })], changedAt: BEFORE },
    ],
  ])("%s", (_, pull) => {
    const plan = planFor(pull);
    expect(plan).toMatchObject({ transition: "merge", risk: "high", approvedBy: null });
    expect(plan.reasons.map(({ message }) => message)).toContain(
      "maintainer wrote on #2: “Do not merge this.”",
    );
  });
});

describe("a merge stays automatic after", () => {
  it.each([
    ["a comment on an earlier commit", { comments: [comment({ createdAt: BEFORE })] }],
    [
      "a review of an earlier commit",
      { reviews: [review("commented", { body: "Hm.", commit: sha(9), at: BEFORE })] },
    ],
    ["a stranger's comment", { comments: [comment({ author: person("outsider", { canWrite: false }) })] }],
    ["a bot's comment", { comments: [comment({ author: person("coverage[bot]", { isBot: true }) })] }],
    ["a command", { comments: [comment({ body: "/retry", viewerReacted: true })] }],
    [
      "a comment of our own",
      {
        comments: [
          comment({ author: person("me", { isViewer: true }), body: "Done.\n\n<!-- checkweigh:x -->" }),
        ],
      },
    ],
    ["a comment whose writer has approved since", { comments: [comment()], reviews: [review("approved")] }],
  ])("%s", (_, pull) => {
    const story = landed(AUTOMATIC)
      .given({ type: "input.handled", ids: ["C1"] })
      .shows({ pull });
    expect(story.next()).toMatchObject({ transition: "merge", risk: "low" });
  });
});

it("takes a new approval for each new or edited remark, where the merge is High in any case", () => {
  const threads = [[], [comment()], [comment({ editedAt: NOW })], [comment(), comment({ id: "C2" })]];
  const hashes = threads.map((comments) => planFor({ comments, checks: [check("test", "passed")] }, {}).hash);
  expect(new Set(hashes).size).toBe(threads.length);
});
