import { expect } from "@playwright/test";
import { inspect, signIn } from "./browser";
import { clone, git, makeRepository } from "./project/checkout";
import { commentsOn, eventually, fileIssue, untilEntry, untilState } from "./project/issues";
import { startDemo, test, type Json } from "./stack";

const POLICY = "tests: ['test ! -e 1.txt -o ! -e 2.txt || { echo The two clash; exit 1; }']\n";
/** Each issue adds a file of its own. After a revert, it adds one that clashes with nothing. */
const AGENT = `if [ "$CHECKWEIGH_ROLE" = implement ]; then
  if grep -q "and then reverted"; then echo done > mended.txt; else echo done > "$CHECKWEIGH_ISSUE.txt"; fi
fi`;

test("two changes that are red only together: one approval mends main, and the issue is back at work", async ({
  browser,
}) => {
  const repo = await makeRepository({ ".checkweigh.yml": POLICY });
  const stack = await startDemo(["--repo", repo, "--runner-command", AGENT, "--agents", "2"]);
  try {
    const issues = [await fileIssue(stack, "Add the first"), await fileIssue(stack, "Add the second")];
    for (const issue of issues) await untilEntry(stack, issue, "approval");
    for (const issue of issues) {
      await eventually(
        async () => (await stack.cli("approve", (await untilEntry(stack, issue, "approval")).id)).code,
      ).toBe(0);
      await untilState(stack, issue, "merged");
    }

    const offer = { kind: "approval", risk: "high", issue: null, summary: expect.stringContaining("Revert") };
    await eventually(async () => (await stack.api("/inbox")).entries).toMatchObject([offer]);
    const page = await signIn(browser, stack.loginUrl);
    await expect(page.getByText("It failed again on a second try.").first()).toBeVisible();
    await inspect(page, "revert-offer");
    const [entry] = (await stack.cli("inbox")).json;
    expect((await stack.cli("approve", entry.id)).code).toBe(0);

    await untilEntry(stack, issues[1], "approval");
    expect((await commentsOn(stack, issues[1])).join()).toContain("The two clash");
    const revert = async () =>
      (await stack.cli("status")).json.items.find(({ issue }: Json) => issue === null);
    await eventually(revert).toMatchObject({ repo: stack.repo, state: "merged" });
    const folder = await clone(stack.cloneUrl);
    expect(await git(folder, "ls-files", "?.txt")).toBe("1.txt");
    const head = await git(folder, "rev-parse", "HEAD");
    const checks = await stack.github("GET", `/repos/${stack.repo}/commits/${head}/check-runs`);
    expect(checks.check_runs).toMatchObject([{ conclusion: "success" }]);

    await page.goto(`/reverts/${stack.repo}/1`);
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Revert #");
    await inspect(page, "revert-item");
  } finally {
    await stack.stop();
  }
});
