import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { result, startDirector, type Director } from "./agent/director";
import { inspect, openEntry, openSuccessor, PHONE, signIn, waitingRows, WIDE } from "./browser";
import { makeRepository, push } from "./project/checkout";
import { branchesOf, eventually, fileIssue, pullsOf, untilEntry, untilState } from "./project/issues";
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

const WIDE_CHANGE = `
mkdir -p src && for n in $(seq 35); do seq -f "export const unit$n%.0f = $n;" 12 > src/unit$n.js; done
seq -f '"package-%.0f": {},' 200 > package-lock.json
${result({ summary: "Splits the units into **one file each**, and locks the dependencies." })}
`;

let director: Director, stack: Stack, page: Page;
const issues: Record<string, number> = {};
const errors: Error[] = [];

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  director = await startDirector();
  director.on("Large change", ({ role }) => (role === "implement" ? LARGE_CHANGE : undefined));
  director.on("Wide change", ({ role, prompt }) => {
    if (role !== "implement") return undefined;
    return prompt.includes("rejected") ? "sed -i s/unit73/days/ src/unit7.js; rm src/unit9.js" : WIDE_CHANGE;
  });
  const repo = await makeRepository({
    ".checkweigh.yml": 'tests: ["true"]\nrisk: { merge: high }\nproof: false\n',
  });
  stack = await startDemo(["--repo", repo, "--agents", "4", "--runner-command", director.command]);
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

const bar = () => page.getByRole("group", { name: "Decision" });
const rows = () => page.getByRole("region", { name: "To decide" }).getByRole("listitem");
const shownId = () => new URL(page.url()).hash.slice(1);

/** Where the first rows of the list, and the first card and its Approve, are in the window. */
async function places(count: number) {
  const first = page.getByRole("article").first();
  const parts = [...(await rows().all()).slice(0, count), first, button(first, "Approve")];
  return Promise.all(parts.map((part) => part.boundingBox()));
}

/** Every answer that the log holds, oldest first. */
async function answers(): Promise<{ id: string; verb: string }[]> {
  const { events, cursor } = await stack.api(`/events?limit=1000&after=${log.cursor}`);
  log.cursor = cursor;
  for (const { type, data } of events) if (type === "inbox.answered") log.answers.push(data);
  return events.length > 0 ? answers() : [...log.answers];
}
const log = { cursor: 0, answers: [] as Json[] };

test("Approve is off, alone, in bulk and by key, while a diff loads or has failed, and its arrival moves nothing", async () => {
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
  await expect(card("First change")).toContainText("Approve is off because the diff could not be loaded");
  await expect(button(card("First change"), "Reject")).toBeEnabled();
  for (const one of [approve("First change"), bulk]) {
    await expect(one).toBeDisabled();
    await one.click({ force: true });
  }
  for (const key of ["a", "Enter"]) await page.keyboard.press(key);
  expect(await places(3)).toEqual(before);
  await inspect(page, "diff-failed");

  await page.unrouteAll();
  await button(card("First change"), "Reload").click();
  await expect(approve("First change")).toBeEnabled();
  await page.getByLabel("Select all approvals").uncheck();
  expect(await places(3)).toEqual(before);
  expect(await answers()).toEqual([]);
});

test("a stale entry stays open with its half-written reason, which its replacement and a reload keep", async () => {
  const entry = card("First change");
  await entry.getByRole("textbox").fill("Half a tho");
  await approve("First change").hover();
  const [before, stale] = [await places(3), shownId()];

  await pushTo("First change", "late.md");
  await expect(waitingRows(page).last()).toContainText("First change");
  await expect(entry).toContainText("This plan is stale");
  for (const name of ["Approve", "Reject"]) await expect(button(entry, name)).toBeDisabled();
  await page.keyboard.type("ught, a catch");
  await expect(entry.getByRole("textbox")).toHaveValue("Half a thought, a catch");
  expect([await places(3), shownId()]).toEqual([before, stale]);
  await inspect(page, "stale-entry");

  await openSuccessor(page);
  await expect(entry).toContainText("late.md");
  await page.reload();
  await expect(entry.getByRole("textbox")).toHaveValue("Half a thought, a catch");
  await page.goto(`/#${stale}`);
  await expect(page.getByText("This entry has left the inbox")).toBeVisible();
  await page.getByRole("navigation").getByRole("link", { name: "Inbox" }).click();
  await expect(page.getByRole("region", { name: "Recently merged" })).toBeVisible();
});

test("neither a banner, a pause, a longer text nor a decision made elsewhere moves anything", async () => {
  await openEntry(page, "Second change");
  await expect(approve("Second change")).toBeEnabled();
  const before = await places(3);
  await stack.cli("pause");
  await expect(page.getByRole("link", { name: "Everything is paused, by admin" })).toBeVisible();
  await expect(bar()).toContainText("What you decide waits until it resumes");
  expect(await places(3)).toEqual(before);
  await stack.cli("resume");

  await page.route("**/api/trpc/*inbox.entries*", async (route) => {
    const response = await route.fetch();
    const longer = `Second change, ${"with a title that takes several lines, ".repeat(5)}`;
    await route.fulfill({ response, body: (await response.text()).replaceAll("Second change", longer) });
  });
  for (const title of ["Large change", "Wide change"]) issues[title] = await fileIssue(stack, title);
  await expect(card("Second change")).toContainText("several lines");
  expect((await stack.cli("approve", (await untilApproval("Second change")).id)).code).toBe(0);
  await expect(card("Second change")).toContainText("approved by admin");
  await expect(approve("Second change")).toBeDisabled();

  await page.route("**/api/trpc/*inbox.entries*", (route) => route.abort());
  // Any event makes the page read the inbox again.
  await stack.cli("agent", "add");
  await expect(page.getByText("This may be out of date").last()).toBeInViewport();
  expect(await places(3)).toEqual(before);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await stack.cli("agent", "add");
  await expect(page.getByText("This may be out of date")).toHaveCount(0);
});

test("a double click answers once, and the entry and the focus stay put", async () => {
  await untilState(stack, issues["Second change"], "merged");
  await page.reload();
  await openEntry(page, "Third change");
  let sent = 0;
  page.on("request", (request) => void (request.url().includes("inbox.answer") && sent++));
  const before = await places(2);
  await approve("Third change").dblclick();
  await expect(card("Third change")).toContainText("approved by admin");
  await expect(approve("Third change")).toBeFocused();
  await page.keyboard.press("Enter");
  expect(await places(2)).toEqual(before);
  await untilState(stack, issues["Third change"], "merged");
  expect(sent).toBe(1);
  await page.keyboard.press("j");
  await page.getByRole("button", { name: "Clear inactive" }).click();
  await expect(rows().filter({ hasText: "Third change" })).toHaveCount(0);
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

  await button(card("First change"), "Dismiss").click();
  await expect(card("First change")).toBeFocused();
  await card("First change").getByRole("textbox").fill("Before the tab");
  for (const name of ["Events", "Timeline"]) await page.getByRole("tab", { name }).click();
  await expect(card("First change").getByRole("textbox")).toHaveValue("Before the tab");
});

test("a change of 36 files is reviewed on a phone, and comments on its lines reach the agent", async () => {
  const issue = issues["Wide change"];
  const first = await untilApproval("Wide change");
  const [{ number }] = await pullsOf(stack, issue);
  await stack.github("POST", `/repos/${stack.repo}/issues/${number}/comments`, { body: "Why **so many**?" });
  await eventually(async () => (await untilApproval("Wide change")).id).not.toBe(first.id);
  await page.setViewportSize(PHONE);
  await page.goto("/");
  const entry = await openEntry(page, "Wide change");
  await expect(rows().first()).toBeHidden();
  await expect(entry.getByRole("group", { name: "its claim" }).locator("strong")).toHaveText("one file each");
  expect((await stack.api("/inbox")).entries).toContainEqual(
    expect.objectContaining({
      claim: "Splits the units into **one file each**, and locks the dependencies.",
    }),
  );
  await expect(entry.getByRole("group", { name: "Unanswered" }).locator("strong")).toHaveText("so many");
  await expect(entry).toContainText("36 files changed +620 −0");
  await expect(entry.locator("summary").last()).toContainText(/package-lock.json.*Generated/);
  await expect(entry.locator(".diff")).toHaveCount(0);
  await inspect(page, "wide-change");

  await page.setViewportSize(PHONE);
  await entry.getByText("src/unit7.js").click();
  await button(entry, "Comment on line 3").click();
  await page.keyboard.type("Call it days, as a caller can.");
  await expect(bar().getByText("Wide change")).toBeInViewport();
  await expect(approve("Wide change")).toBeInViewport({ ratio: 1 });
  await inspect(page, "line-comment");
  await page.setViewportSize(PHONE);
  await button(entry, "Back to the inbox").click();
  await expect(rows().getByRole("link", { name: "Wide change" })).toBeFocused();
  await page.goBack();
  await page.reload();
  await openEntry(page, "Wide change");
  await page.setViewportSize(WIDE);

  await approve("Wide change").click();
  await expect(bar().getByRole("alert")).toContainText("Only a rejection sends your 1 comment");
  await rows().filter({ hasText: "Wide change" }).last().getByRole("checkbox").check();
  await page.getByRole("button", { name: "Approve 1 selected" }).click();
  await expect(page.getByText("Left out, as you have written on it")).toBeVisible();
  await entry.getByLabel("Reason", { exact: true }).fill("Nearly.");
  await button(entry, "Reject").click();
  await eventually(() => director.runs(issue, "implement")[1]?.prompt).toContain(
    'Nearly.\n\nOn src/unit7.js, line 3, which reads "export const unit73 = 7;":\nCall it days, as a caller can.',
  );

  await openSuccessor(page);
  await expect(entry.getByRole("group", { name: "Your comments" })).toHaveCount(0);
  await expect(entry.getByRole("group", { name: "Why admin last sent it back" })).toContainText(
    /Nearly\.[^]*Call it days/,
  );
  await inspect(page, "sent-back");
  await button(entry, "Since you last looked (2)").click();
  await expect(entry).toContainText("No longer changed: src/unit9.js");
  await expect(entry.locator(".diff-code-delete")).toHaveText(["export const unit73 = 7;"]);
  await expect(entry.locator(".diff-code-insert")).toHaveText(["export const days = 7;"]);
  await entry.locator(".diff").scrollIntoViewIfNeeded();
  await inspect(page, "since-last-look");
  await button(entry, "All files").click();
  await page.keyboard.type("nn");
  await expect(entry.locator(".diff")).toHaveCount(2);
  await button(entry, "Open all").click();
  await expect(entry.locator(".diff")).toHaveCount(34);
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
  await file(':-é "a" [*].txt').locator("summary").click();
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

test("30 entries are decided by keyboard while others arrive and go stale, and each decision lands on the one shown", async () => {
  for (const { id } of (await stack.api("/inbox")).entries) await stack.cli("reject", id);
  const earlier = (await answers()).length;
  const { keyboard } = page;
  // Each issue asks a question and then for its merge. Every other one is sent back once, and so asks a third time.
  const titles = [..."ABCDEFGHIJKL"].map((letter) => `Morning task ${letter}`);
  const toSendBack = new Set(titles.filter((_, index) => index % 2 === 0));
  const toGoStale = new Set([titles[1], titles[4], titles[7]]);
  director.on("Morning task", ({ role, prompt }) =>
    role === "triage" && !prompt.includes("Answer for") ? result({ question: "Which way?" }) : undefined,
  );
  const unfiled = [...titles];
  async function fileMore(count: number): Promise<void> {
    for (const title of unfiled.splice(0, count)) issues[title] = await fileIssue(stack, title);
  }
  await fileMore(6);
  await page.goto("/");

  /** A second `down` with no `up` is a repeat, as from a key that is held. */
  async function pressEnter(manner: number, after: () => Promise<void>): Promise<void> {
    await keyboard.down("Enter");
    if (manner === 1) await keyboard.up("Enter");
    if (manner > 0) await keyboard.down("Enter");
    await after();
    for (const key of manner === 2 ? ["Enter", "Enter"] : []) await keyboard.down(key);
    await keyboard.up("Enter");
  }

  const meant: { id: string; verb: string }[] = [];
  const leading = bar().getByRole("button", { name: /^(Approve|Answer)$/ });
  const isOpenWaiting = async () => (await waitingRows(page).locator("[aria-current]").count()) > 0;
  while (meant.length < 30) {
    await fileMore(1);
    await expect(async () => {
      // A decided entry stays open if no other waited then, so the way to the next is by J or K.
      const isAbove = (await page.locator("li:not(:has(s)):has(~ li [aria-current])").count()) > 0;
      if (!(await isOpenWaiting()) && (await waitingRows(page).count()) > 0)
        await keyboard.press(isAbove ? "k" : "j");
      expect(await leading.isEnabled({ timeout: 1000 })).toBe(true);
      expect((await stack.api("/inbox")).entries.map(({ id }: Json) => id)).toContain(shownId());
    }).toPass({ intervals: [100], timeout: 90_000 });
    const id = shownId();
    const title = await page.getByRole("article").getByRole("heading", { level: 2 }).innerText();
    const isQuestion = (await leading.innerText()) === "Answer";
    const untilLeft = () => expect(waitingRows(page).locator(`[href="#${id}"]`)).toHaveCount(0);

    if (!isQuestion && toGoStale.delete(title)) {
      await keyboard.press("a");
      await expect(bar()).toContainText("Press Enter to approve");
      await pushTo(title, `late-${issues[title]}.md`);
      // One is confirmed before the page can know, and the others once their replacement is in the list.
      if (toGoStale.size > 0) await expect(button(bar(), "Open the new entry")).toBeVisible();
      await pressEnter(2, () => expect(button(bar(), "Open the new entry")).toBeVisible());
      expect(shownId()).toBe(id);
      await keyboard.press("o");
    } else if (isQuestion || toSendBack.delete(title)) {
      await keyboard.press("r");
      await keyboard.type(`${isQuestion ? "Answer" : "Reason"} for ${title}`);
      await keyboard.down("Control");
      await pressEnter(meant.length % 3, untilLeft);
      await keyboard.up("Control");
      meant.push({ id, verb: isQuestion ? "answer" : "reject" });
    } else {
      for (const key of ["a", "a"]) await keyboard.press(key);
      await pressEnter(meant.length % 3, untilLeft);
      meant.push({ id, verb: "approve" });
    }
  }

  expect((await answers()).slice(earlier)).toMatchObject(meant);
  expect([toGoStale.size, toSendBack.size]).toEqual([0, 0]);
  for (const [index, title] of titles.entries()) {
    const prompt = director.runs(issues[title], "implement").at(-1)?.prompt ?? "";
    const kinds = index % 2 === 0 ? ["Answer", "Reason"] : ["Answer"];
    expect(prompt.match(/\w+ for Morning task \w/g)).toEqual(kinds.map((kind) => `${kind} for ${title}`));
  }
});
