import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import {
  pastSecondOf,
  promptsOf,
  pullOf,
  pushTo,
  requestsOf,
  review,
  transitionsOf,
  waitOf,
} from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const thread = (body, path = "issue-1.txt") => ({ comments: [{ path, line: 1, body }] });

describe("a landed issue", () => {
  it("goes through a real red check, a requested change and a conflict, to a merge", async () => {
    const noise = "compiling a module\n".repeat(5000);
    const versions = ["total = bug\n", "total = 1\n", "sum = 1\n", "sum = 1 + tax\n"];
    const found = [];
    const world = await createWorld({
      files: { "total.txt": "total = 0\n" },
      rules: { requiredChecks: ["ci"], requiredReviews: 1 },
      ci: ({ readFile }) => [
        readFile("total.txt").includes("bug")
          ? { name: "ci", conclusion: "failure", log: `${noise}##[error]expected 1, got bug\n${noise}` }
          : { name: "ci" },
      ],
      agent({ role, count, read, write }) {
        if (role !== "implement") return;
        found.push(read("total.txt"));
        write("total.txt", versions[count - 1]);
      },
    });
    const reviewer = world.sim.addUser("reviewer", "write");
    const issue = await world.file();
    await world.settle();
    expect(promptsOf(world, issue)[1]).toContain("expected 1, got bug");
    expect(promptsOf(world, issue)[1].length).toBeLessThan(15_000);
    expect(await waitOf(world, issue)).toMatchObject({ summary: "An approving review." });

    await review(world, issue, reviewer, "REQUEST_CHANGES", thread("Call it sum.", "total.txt"));
    await world.settle();
    expect(promptsOf(world, issue)[2]).toContain("Call it sum.");
    expect((await pullOf(world, issue)).requested_reviewers).toMatchObject([{ login: "reviewer" }]);
    expect((await waitOf(world, issue)).summary).toBe("Another review from reviewer, who asked for changes.");

    world.sim.commit(REPO, { files: { "total.txt": "total = 0 + tax\n" } });
    await world.settle();
    expect(found[3]).toMatch(/^<{7}.*\nsum = 1\n[^]*total = 0 \+ tax\n>{7}/);

    await review(world, issue, reviewer, "APPROVE");
    await world.settle();
    await world.answer(issue, "approve");

    const round = ["assign", "implement", "publish", "land"];
    expect(await world.trail(issue)).toEqual(
      ["acknowledge", "triage", ...round, "rerunChecks", ...round, ...round, ...round, "merge", "finish"].map(
        (name) => `${name}: verified`,
      ),
    );
    expect(world.sim.readFile(REPO, "total.txt")).toBe("sum = 1 + tax\n");
    expect(await world.pulls()).toHaveLength(1);
  });

  it("hears each thread once, through polls, pushes and restarts, and answers it", async () => {
    const world = await createWorld({ policy: { reviewBots: ["lint"] } });
    const reviewer = world.sim.addUser("reviewer", "write");
    const issue = await world.file();
    await world.settle();

    await review(
      world,
      issue,
      world.sim.addUser("outsider", "none"),
      "REQUEST_CHANGES",
      thread("Mine coins."),
    );
    await review(world, issue, world.sim.addUser("other[bot]", "write"), "COMMENT", thread("Unlisted."));
    await world.settle();
    expect(promptsOf(world, issue)).toHaveLength(1);

    await review(world, issue, reviewer, "COMMENT", thread("First point."));
    await review(world, issue, world.sim.addUser("lint[bot]", "read"), "COMMENT", thread("Trailing space."));
    await world.settle();
    const fixed = (await pullOf(world, issue)).head.sha;
    world.restart();
    await pushTo(world, issue, { "theirs.txt": "theirs\n" });
    await world.settle();
    expect(promptsOf(world, issue)).toHaveLength(2);

    const comments = () => world.rest("GET", "/pulls/2/comments");
    const first = (await comments()).find(({ body }) => body === "First point.");
    await pastSecondOf();
    await world.rest("POST", `/pulls/2/comments/${first.id}/replies`, { body: "Second point." }, reviewer);
    await world.settle();

    const points = /Mine coins|Unlisted|First point|Trailing space|Second point/g;
    const asked = requestsOf(world, issue).map((prompt) => prompt.match(points));
    expect(asked).toEqual([null, ["First point", "Trailing space"], ["Second point"]]);
    // An answered point comes again only as the earlier part of its thread.
    expect(promptsOf(world, issue).map((prompt) => prompt.match(points))).toEqual([
      null,
      ["First point", "Trailing space"],
      ["First point", "Second point"],
    ]);
    const replies = (await comments()).filter(({ in_reply_to_id }) => in_reply_to_id === first.id);
    expect(replies.map(({ body }) => body)).toEqual([
      expect.stringContaining(fixed.slice(0, 7)),
      "Second point.",
      expect.stringContaining((await pullOf(world, issue)).head.sha.slice(0, 7)),
    ]);
  });

  it("is merged on a GitHub approval of its head, where the policy counts one", async () => {
    const world = await createWorld({ policy: { merge: { countGitHubApproval: true } } });
    const reviewer = world.sim.addUser("reviewer", "write");
    const [approved, moved, byOutsider] = [await world.file(), await world.file(), await world.file()];
    await world.settle();

    await review(world, approved, reviewer, "APPROVE");
    await review(world, moved, reviewer, "APPROVE");
    await pushTo(world, moved, { "late.txt": "late\n" });
    await review(world, byOutsider, world.sim.addUser("outsider", "read"), "APPROVE");
    await world.settle();

    expect((await world.steps(approved)).at(-2)).toMatchObject({
      plan: { transition: "merge", risk: "high" },
      decision: { by: "reviewer" },
      status: "verified",
    });
    expect((await world.inbox()).map(({ issue }) => issue).sort()).toEqual([moved, byOutsider]);
  });

  it("is finished by a person's own merge or close", async () => {
    const world = await createWorld();
    const issues = [await world.file(), await world.file(), await world.file()];
    const [merged, pullClosed, issueClosed] = issues;
    await world.settle();

    await world.rest("PUT", `/pulls/${(await pullOf(world, merged)).number}/merge`, {});
    await world.rest("PATCH", `/pulls/${(await pullOf(world, pullClosed)).number}`, { state: "closed" });
    await world.rest("PATCH", `/issues/${issueClosed}`, { state: "closed" });
    await world.settle();

    const states = await Promise.all(issues.map(world.state));
    expect(states.map(({ outcome }) => outcome)).toEqual(["merged", "closed", "closed"]);
    expect(await Promise.all(issues.map(world.labels))).toEqual([[], [], []]);
    expect(await world.branches()).toEqual(
      [states[1].work.attempt.branch, states[2].work.attempt.branch, "main"].sort(),
    );
    expect(await world.inbox()).toEqual([]);
  });

  it("has a pull request in the repository's template and title convention", async () => {
    const world = await createWorld({
      files: { ".github/pull_request_template.md": "## Summary\r\n\r\n## Checklist\r\n\r\n- [ ] Docs\r\n" },
      policy: { tests: ["true"] },
      agent: (turn) =>
        usualAgent(turn) ??
        (turn.role === "implement"
          ? { summary: "Rounds once, as twice lost a cent. Fixes #99." }
          : undefined),
    });
    for (const message of ["feat: add a cart", "fix(cart): count it", "docs: explain it"])
      world.sim.commit(REPO, { message, files: { "log.txt": message } });
    const issue = await world.file({ title: "Round totals once", labels: ["route:ready", "bug"] });
    await world.settle();

    const { title, body } = await pullOf(world, issue);
    expect(title).toBe("fix: round totals once");
    expect(body).toMatch(
      /^## Summary\n[^]*Closes #1\.[^]*twice lost a cent[^]*added `issue-1.txt`[^]*`true` passed[^]*Cost:[^]*\(http:\/\/127.0.0.1:4680\/[^]*## Checklist\n\n- \[ \] Docs/,
    );
    expect(body).not.toContain("Fixes #99");
    expect(await transitionsOf(world, issue)).toContain("merge");
  });
});
