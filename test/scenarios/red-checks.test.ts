import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { endCheck, promptsOf, pullOf, pushTo, transitionsOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const MINUTE = 60_000;

describe("checks", () => {
  it("are read from statuses and check runs, and a commit with none yet is pending", async () => {
    const world = await createWorld({
      ci: ({ branch }) => (branch === "main" ? [{ name: "ci" }] : []),
      policy: { risk: { merge: "low" } },
    });
    const issues = [await world.file(), await world.file(), await world.file(), await world.file()];
    const [statusOnly, runOnly, redStatus, redRun] = issues;
    await world.settle();
    for (const issue of issues) expect(await waitOf(world, issue)).toMatchObject({ reason: "firstCheck" });

    const head = async (issue) => (await pullOf(world, issue)).head.sha;
    const status = async (issue, context, state) =>
      world.rest("POST", `/statuses/${await head(issue)}`, {
        context,
        state,
        description: `${context} said so`,
      });
    const run = async (issue, name, conclusion) =>
      world.rest("POST", "/check-runs", {
        name,
        conclusion,
        status: "completed",
        head_sha: await head(issue),
      });
    await status(statusOnly, "ci", "success");
    await run(runOnly, "ci", "success");
    await run(redStatus, "ci", "success");
    await status(redStatus, "deploy", "error");
    await status(redRun, "ci", "success");
    await run(redRun, "scan", "failure");
    await world.settle();

    expect((await world.state(statusOnly)).outcome).toBe("merged");
    expect((await world.state(runOnly)).outcome).toBe("merged");
    expect(promptsOf(world, redStatus)[1]).toContain("deploy said so");
    expect(promptsOf(world, redRun)[1]).toContain("scan");
    // The green results of the head before do not count for the new one.
    for (const issue of [redStatus, redRun])
      expect(await waitOf(world, issue)).toMatchObject({ reason: "firstCheck", subject: await head(issue) });

    world.skip(11 * MINUTE);
    await world.settle();
    expect(await world.inbox()).toMatchObject(
      Array(2).fill({
        kind: "approval",
        risk: "high",
        summary: expect.stringContaining("no checks were reported"),
      }),
    );
  });

  it("are said to be missing, never passed, in a repository with no CI", async () => {
    const world = await createWorld({ ci: () => [] });
    const issue = await world.file();
    await world.settle();

    expect(await world.inbox()).toMatchObject([
      { kind: "approval", summary: "Merge #2 into main (no checks were reported)" },
    ]);
    expect(JSON.stringify((await world.state(issue)).step.plan)).toContain("That is not a pass.");
  });

  it("are not green when they were skipped on a draft", async () => {
    const world = await createWorld({
      ci: () => [{ name: "ci", conclusion: "skipped" }],
      rules: { requiredChecks: ["ci"] },
      policy: { risk: { merge: "low" }, review: { when: "always" } },
    });
    const issue = await world.file();
    await world.settle();

    expect(await pullOf(world, issue)).toMatchObject({ draft: false, merged: false });
    expect(await waitOf(world, issue)).toMatchObject({ summary: "Required checks have not reported: ci." });
  });

  it("that fail on the default branch too cost no run, and get its fix", async () => {
    const world = await createWorld({
      files: { broken: "yes\n" },
      ci: ({ readFile }) => [{ name: "ci", conclusion: readFile("broken") ? "failure" : "success" }],
    });
    const issue = await world.file();
    await world.settle();
    expect(await waitOf(world, issue)).toMatchObject({ reason: "base", summary: "ci fails on main too." });

    world.sim.commit(REPO, { files: { broken: null } });
    await world.settle();

    expect(await world.inbox()).toMatchObject([{ kind: "approval", issue }]);
    expect(promptsOf(world, issue)).toHaveLength(1);
    expect((await world.state(issue)).failures).toBe(0);
  });

  it("that fail twice go to an agent, which builds on a person's commit, even one pushed while it runs", async () => {
    const world = await createWorld({
      ci: ({ branch, readFile }) => [{ name: "ci", pending: branch !== "main" && !readFile("theirs.txt") }],
    });
    const issue = await world.file();
    await world.settle();
    const first = await pushTo(world, issue, { "first.txt": "first\n" });
    await world.settle();
    await endCheck(world, first, "ci", "failure");
    await world.settle();
    expect((await transitionsOf(world, issue)).at(-1)).toBe("rerunChecks");

    const seen = [];
    world.agent = async (turn) => {
      seen.push(turn.read("first.txt"));
      if (turn.count === 2) await pushTo(world, issue, { "theirs.txt": "theirs\n" });
      return usualAgent(turn);
    };
    await endCheck(world, first, "ci", "failure");
    await world.settle();
    await world.answer(issue, "approve");

    expect(seen[0]).toBe("first\n");
    expect(world.sim.readFile(REPO, "first.txt")).toBe("first\n");
    expect(world.sim.readFile(REPO, "theirs.txt")).toBe("theirs\n");
    expect(world.sim.readFile(REPO, "issue-1.txt")).toBe(`Work on 1, run ${seen.length + 1}.\n`);
  });
});
