import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { startDirector, type Director } from "./agent/director";
import { inspect, signIn } from "./browser";
import { makeRepository, push } from "./project/checkout";
import { branchesOf, fileIssue, untilEntry, untilState } from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const LARGE_CHANGE = `
seq -f 'line %.0f of a file of five megabytes' 130000 > big.txt
head -c 300000 /dev/zero | tr '\\0' x > line.txt
mkdir many && for n in $(seq 1200); do echo $n > many/$n; done
printf '\\0\\1' > logo.bin
ln -s index.js link
chmod +x index.js
mv license.md LICENSE
echo odd > ':-é "a" [*].txt'
echo 'the last file' > zzz.txt
`;

let director: Director, stack: Stack, page: Page;
const issues: Record<string, number> = {};
const errors: Error[] = [];

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  director = await startDirector();
  director.on("Large change", ({ role }) => (role === "implement" ? LARGE_CHANGE : undefined));
  const repo = await makeRepository({ ".checkweigh.yml": 'tests: ["true"]\nrisk: { merge: high }\n' });
  stack = await startDemo(["--repo", repo, "--runner-command", director.command]);
  for (const title of ["First change", "Second change", "Third change"]) await untilApproval(title);
  page = await signIn(browser, stack.loginUrl);
  page.on("pageerror", (error) => errors.push(error));
});
test.afterEach(() => expect(errors).toEqual([]));
test.afterAll(async () => {
  await page?.context().close();
  await stack?.stop();
  director.close();
});

async function untilApproval(title: string): Promise<Json> {
  issues[title] ??= await fileIssue(stack, title);
  return untilEntry(stack, issues[title], "approval");
}

async function pushTo(title: string, path: string): Promise<void> {
  await push(stack.cloneUrl, (await branchesOf(stack, issues[title]))[0], { [path]: "Pushed later.\n" });
}

const card = (name: string) => page.getByRole("article", { name });
const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });
const approve = (name: string) => button(card(name), "Approve");

/** Where each card and its Approve are in the window. */
async function places(count: number) {
  const cards = (await page.getByRole("article").all()).slice(0, count);
  return Promise.all(cards.flatMap((one) => [one.boundingBox(), button(one, "Approve").boundingBox()]));
}

test("Approve is off, alone and in bulk, while a diff loads or has failed, and its arrival moves nothing", async () => {
  let fail = () => {};
  const failing = new Promise<void>((resolve) => (fail = resolve));
  await page.route("**/steps.codeDiff*", (route) => failing.then(() => route.abort()));
  await page.reload();
  const bulk = page.getByRole("button", { name: "Approve 3 selected" });
  await page.getByLabel("Select all approvals").check();
  await expect(card("First change")).toContainText("Approve is off until the diff has loaded");
  await expect(page.getByText("Off until every selected diff has loaded")).toBeVisible();
  for (const one of [approve("First change"), bulk]) await expect(one).toBeDisabled();
  const before = await places(3);

  fail();
  for (const one of await page.getByRole("article").all())
    await expect(one).toContainText("Approve is off because the diff could not be loaded");
  for (const one of [approve("First change"), bulk]) await expect(one).toBeDisabled();
  await expect(button(card("First change"), "Reject")).toBeEnabled();
  expect(await places(3)).toEqual(before);
  await inspect(page, "diff-failed");

  await page.unrouteAll();
  for (const one of await page.getByRole("article").all()) await button(one, "Reload").click();
  for (const one of [approve("First change"), bulk]) await expect(one).toBeEnabled();
  await page.getByLabel("Select all approvals").uncheck();
  await page.evaluate("scrollTo(0, 0)");
  expect(await places(3)).toEqual(before);
});

test("a stale card keeps its place and its half-written reason, and its replacement comes last", async () => {
  const stale = card("First change").first();
  await stale.getByRole("textbox").fill("Half a tho");
  await approve("First change").hover();
  const before = await places(3);

  await pushTo("First change", "late.md");
  await expect(page.getByRole("article").nth(3)).toContainText("late.md");
  await expect(stale).toContainText("This plan is stale");
  for (const name of ["Approve", "Reject"]) await expect(button(stale, name)).toBeDisabled();
  await page.keyboard.type("ught, going on");
  await expect(stale.getByRole("textbox")).toHaveValue("Half a thought, going on");
  expect(await places(3)).toEqual(before);
  await inspect(page, "stale-card");
});

test("neither a banner, a longer text nor a decision made elsewhere moves a card", async () => {
  await page.evaluate("scrollTo(0, 0)");
  const before = await places(4);
  await page.route("**/api/trpc/*inbox.entries*", async (route) => {
    const response = await route.fetch();
    const longer = `Second change, ${"with a title that takes several lines, ".repeat(5)}`;
    await route.fulfill({ response, body: (await response.text()).replaceAll("Second change", longer) });
  });
  issues["Large change"] = await fileIssue(stack, "Large change");
  await expect(card("Second change")).toContainText("several lines");
  expect((await stack.cli("approve", (await untilApproval("Second change")).id)).code).toBe(0);
  await expect(card("Second change")).toContainText("approved by admin");
  await expect(approve("Second change")).toBeDisabled();

  await page.route("**/api/trpc/*inbox.entries*", (route) => route.abort());
  // Any event makes the page read the inbox again.
  await stack.cli("agent", "add");
  await expect(page.getByText("This may be out of date").last()).toBeInViewport();
  expect(await places(4)).toEqual(before);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await stack.cli("agent", "add");
  await expect(page.getByText("This may be out of date")).toHaveCount(0);
});

test("a second click or key press decides no neighbour, after Approve or after Dismiss", async () => {
  await approve("Third change").hover();
  const before = await places(4);
  await approve("Third change").dblclick();
  await expect(card("Third change")).toContainText("approved by admin");
  await page.keyboard.press("Enter");
  expect(await places(4)).toEqual(before);

  const dismiss = button(card("Third change"), "Dismiss");
  await dismiss.scrollIntoViewIfNeeded();
  const corner = await card("Third change").boundingBox();
  await dismiss.click();
  const next = card("First change").last();
  expect(await next.boundingBox()).toMatchObject({ x: corner?.x, y: corner?.y });
  await expect(next).toBeFocused();
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.press("Enter");
  await untilState(stack, issues["Third change"], "merged");
  await untilApproval("First change");
  await expect(button(next, "Approve")).toBeEnabled();
});

test("on an item's page a stale card stays too, and a new one waits while the pointer is on the timeline", async () => {
  await page.goto(`/issues/${stack.repo}/${issues["First change"]}`);
  await expect(approve("First change")).toBeEnabled();
  await page.getByRole("tabpanel").locator("summary[data-row]").first().hover();
  const before = await places(1);
  await pushTo("First change", "later.md");
  await expect(page.getByText("1 new card will appear")).toBeVisible();
  await expect(approve("First change")).toBeDisabled();
  expect(await places(1)).toEqual(before);
  await inspect(page, "item-stale");
  await page.mouse.move(5, 5);
  await expect(card("First change").nth(1)).toContainText("later.md");
});

test("a change of many megabytes lists every file, and each can be read", async () => {
  const { id } = await untilApproval("Large change");
  await page.goto(`/#${id}`);
  const diff = card("Large change").getByRole("group", { name: "Code diff" });
  const file = (path: string) => diff.locator("details", { has: page.getByText(path, { exact: true }) });
  await expect(diff).toContainText("1,208 files changed +131,204 −0");
  await expect(diff.locator("summary")).toHaveCount(1208);
  await expect(file("LICENSE")).toContainText("renamed from license.md");
  await expect(file("logo.bin")).toContainText("added, binary");
  await expect(file("link")).toContainText("symbolic link");
  await expect(diff).toContainText("index.js modified, plain file → executable");
  await expect(file(':-é "a" [*].txt').locator(".diff-code-insert")).toHaveText("odd");
  await file("zzz.txt").locator("summary").click();
  await expect(file("zzz.txt")).toContainText("the last file");
  await file("line.txt").locator("summary").click();
  await expect(file("line.txt")).toContainText("This line goes on in part 2");

  const big = file("big.txt");
  await big.locator("summary").click();
  await expect(big).toContainText("Too large to show whole: this is part 1 of 66");
  await big.getByText("Last", { exact: true }).click();
  await expect(big).toContainText("line 130000 of");
  const downloading = page.waitForEvent("download");
  await big.getByText("Download its diff").click();
  expect(readFileSync(await (await downloading).path(), "utf8").match(/^\+line/gm)).toHaveLength(130_000);

  const { json } = await stack.cli("diff", id);
  expect([json.totals, json.files.length]).toEqual([{ files: 1208, additions: 131_204, deletions: 0 }, 1208]);
  expect((await stack.cli("diff", id, "zzz.txt")).json.diff).toBe("@@ -0,0 +1 @@\n+the last file\n");
  expect((await stack.cli("diff", id, "absent.txt")).code).toBe(2);
});
