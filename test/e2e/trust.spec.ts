import { expect } from "@playwright/test";
import { inspect, signIn } from "./browser";
import { makeRepository } from "./project/checkout";
import { eventually, fileIssue, untilEntry } from "./project/issues";
import { startDemo, test } from "./stack";

const APPROVALS = 51;
/** The first issue changes code, and every other the docs. */
const AGENT =
  '[ "$CHECKWEIGH_ROLE" = implement ] || exit 0; [ $CHECKWEIGH_ISSUE = 1 ] && echo 1 > new.js || echo 1 > $CHECKWEIGH_ISSUE.md';

test("real approvals earn a rule, which Insights shows with its what-if", async ({ browser }) => {
  test.setTimeout(900_000);
  const repo = await makeRepository({ ".checkweigh.yml": 'tests: ["true"]\nproof: false\n' });
  const stack = await startDemo(["--repo", repo, "--agents", "8", "--runner-command", AGENT], {
    CHECKWEIGH_MAX_WAITING: "100",
  });
  try {
    const page = await signIn(browser, stack.loginUrl);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto("/insights");
    const panel = page.getByRole("region", { name: "Earned trust" });
    const cells = (name: string) => panel.getByRole("row", { name }).getByRole("cell");
    await expect(panel).toContainText("No pull request has been merged or sent back yet.");

    await stack.cli("reject", (await untilEntry(stack, await fileIssue(stack, "Code"), "approval")).id);
    await page.reload();
    await expect(cells("Any change, up to 20 lines")).toHaveText(["at most 100%", "0", "1", "0", "0"]);
    await expect(panel).toContainText("This record supports no rule that the policy lacks.");

    await page.goto("about:blank");
    for (let count = 0; count < APPROVALS; count += 1) await fileIssue(stack, `Docs ${count}`);
    const approvals = async () =>
      (await stack.api("/inbox")).entries.filter(({ kind }) => kind === "approval").map(({ id }) => id);
    await eventually(approvals, 600_000).toHaveLength(APPROVALS);
    await eventually(async () => {
      const ids = await approvals();
      if (ids.length > 0) await stack.cli("approve", ...ids);
      return (await stack.api("/items?limit=100")).items.filter(({ outcome }) => outcome === "merged");
    }, 300_000).toHaveLength(APPROVALS);

    await page.goto("/insights");
    await expect(cells("Only docs, up to 20 lines")).toHaveText(["at most 5.8%", "51", "0", "0", "0"]);
    await expect(cells("Any change, up to 20 lines")).toHaveText(["at most 8.9%", "51", "1", "0", "0"]);
    const rule = panel.getByRole("article");
    await expect(rule).toContainText("Suggested rule: only docs, up to 20 lines");
    await expect(rule).toContainText(/merged \d+ of the last 51 such changes without asking/);
    await rule.getByRole("button", { name: "Copy" }).click();
    expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(/askOneIn: 10[^]*maxLines: 20\n$/);
    await inspect(page, "trust");
    await rule.getByText("The decisions that it would have changed").click();
    await rule.getByRole("link").first().click();
    await expect(page.getByRole("heading", { name: /Docs \d+/ })).toBeVisible();
  } finally {
    await stack.stop();
  }
});
