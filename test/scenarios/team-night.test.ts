import { expect, it } from "vitest";
import { endCheck, promptsOf, pullOf, review, transitionsOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const ISSUES = 30;
const POLL_MS = 15_000;
/** These pairs each add a line at the same place in one file. */
const OVERLAPS = { 4: "cart", 5: "cart", 18: "tax", 27: "tax" };
/** One in ten. */
const FLAKY = [7, 17, 27];

it("takes a team's 30 issues through flaky checks, reviews and overlaps to 30 merges", async () => {
  let isSlow = true;
  const world = await createWorld({
    agents: 10,
    files: { ".github/CODEOWNERS": "* @reviewer\n", "cart.txt": "", "tax.txt": "" },
    policy: { merge: { countGitHubApproval: true } },
    rules: {
      requiredReviews: 1,
      requireCodeOwnerReviews: true,
      requiredChecks: ["lint", "test"],
      mergeMethods: ["squash"],
      signedCommits: true,
    },
    ci: ({ branch }) => [{ name: "lint" }, { name: "test", pending: isSlow && branch !== "main" }],
    agent({ role, issue, read, write }) {
      if (role !== "implement") return;
      const path = `${OVERLAPS[issue] ?? issue}.txt`;
      const lines = OVERLAPS[issue] ? (read(path).match(/^issue \d+\n/gm) ?? []) : [];
      write(path, [...new Set([...lines, `issue ${issue}\n`])].sort().join(""));
    },
  });
  const reviewer = world.sim.addUser("reviewer", "write");
  const issues = [];
  while (issues.length < ISSUES) issues.push(await world.file());
  const each = (read) => Promise.all(issues.map((issue) => read(world, issue)));
  await world.settle();
  expect(await each(waitOf)).toMatchObject(Array(ISSUES).fill({ reason: "checks" }));

  // An hour's polls, of a quota of 5,000.
  world.sim.calls.reset();
  for (let poll = 0; poll < 3_600_000 / POLL_MS; poll += 1) await world.loop.sweep(REPO);
  world.skip(3_600_000);
  await world.settle();
  expect(world.sim.calls.counted).toBeLessThan(500);

  isSlow = false;
  for (const issue of issues)
    await endCheck(
      world,
      (await pullOf(world, issue)).head.sha,
      "test",
      FLAKY.includes(issue) ? "failure" : "success",
    );
  await world.settle();

  expect(await world.inbox()).toEqual([]);
  expect(await each(waitOf)).toMatchObject(
    Array(ISSUES).fill({ summary: "An approving review, asked of reviewer (code owner)." }),
  );
  expect(await each(pullOf)).toMatchObject(Array(ISSUES).fill({ mergeable: true, draft: false }));
  expect((await each(promptsOf)).flat()).toHaveLength(ISSUES);
  const trails = await each(transitionsOf);
  expect(issues.filter((_, index) => trails[index].includes("rerunChecks"))).toEqual(FLAKY);

  for (const issue of issues) await review(world, issue, reviewer, "APPROVE");
  await world.settle();
  // A resolved conflict is a new commit, which the earlier approval was not of.
  const resolved = (await world.inbox()).map(({ issue }) => issue);
  expect(resolved.map((issue) => OVERLAPS[issue]).sort()).toEqual(["cart", "tax"]);
  for (const issue of resolved) await review(world, issue, reviewer, "APPROVE");
  await world.settle();

  expect(await Promise.all(issues.map(world.state))).toMatchObject(
    Array(ISSUES).fill({ outcome: "merged", failures: 0 }),
  );
  expect((await Promise.all(issues.map(world.trail))).flat().join()).not.toContain("diverged");
  expect((await each(promptsOf)).flat()).toHaveLength(ISSUES + 2);
  expect(world.sim.readFile(REPO, "cart.txt")).toBe("issue 4\nissue 5\n");
  expect(world.sim.readFile(REPO, "tax.txt")).toBe("issue 18\nissue 27\n");
  expect(await world.rest("GET", "/commits?per_page=100")).toHaveLength(ISSUES + 1);
  expect(await world.branches()).toEqual(["main"]);
}, 600_000);
