import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { inspect, openEntry, openSuccessor } from "./browser";
import { descendants, stillRunning } from "./processes";
import { clone, push, temporaryFolder } from "./project/checkout";
import { branchesOf, eventually, expectMerged, itemOf, untilEntry } from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const [MERGED, WAITING, HELD, BACKLOG, WEAKENED] = [1, 2, 3, 4, 6];
const data = temporaryFolder();
let stack: Stack;

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => void (stack = await startDemo(["--data", data])));
test.afterAll(() => stack.stop());

const inbox = async () => (await stack.cli("inbox")).json.toSorted((a: Json, b: Json) => a.issue - b.issue);

test("by itself one issue is merged, two wait for approval and one is held", async () => {
  const standing = async () => ({
    merged: (await itemOf(stack, MERGED))?.outcome,
    asks: (await stack.api("/inbox")).entries.map(({ kind }: Json) => kind).sort(),
  });
  await eventually(standing).toEqual({ merged: "merged", asks: ["approval", "approval", "diverged"] });

  await expectMerged(stack, MERGED);
  const entry = { id: expect.any(String), repo: stack.repo };
  expect(await inbox()).toEqual([
    {
      ...entry,
      issue: WAITING,
      kind: "approval",
      risk: "high",
      summary: expect.stringMatching(/^Merge #\d+ into main$/),
    },
    {
      ...entry,
      issue: HELD,
      kind: "diverged",
      risk: "safe",
      summary: expect.stringContaining("route:review"),
    },
    { ...entry, issue: WEAKENED, kind: "approval", risk: "high", summary: expect.any(String) },
  ]);
});

test("the cards show a proven fix, and an agent caught weakening a test", async ({ page }) => {
  const proofOf = async (issue: number) => (await stack.api(`/items/${stack.repo}/${issue}/proof`)).proof;
  await page.goto((await stack.cli("login-link", "--data", data)).json.loginUrl);
  await eventually(() => proofOf(WAITING)).toMatchObject({ report: { verdict: "proven" } });
  await eventually(() => proofOf(WEAKENED)).toMatchObject({ report: { verdict: "contested" } });
  expect(Object.keys(await proofOf(WEAKENED)).sort()).toEqual([
    "base",
    "failure",
    "head",
    "report",
    "status",
  ]);

  const proven = await openEntry(page, "Splitting a bill");
  await expect(proven.getByRole("group", { name: "measured by Checkweigh" })).toContainText(
    "ProvenThe tests fail without this change",
  );
  await expect(proven).toContainText("leftover");
  const caught = await openEntry(page, "Tax on a refund");
  const proof = caught.getByRole("group", { name: "measured by Checkweigh" });
  await expect(proof).toContainText(/Contested.*The base's tests fail on the head's code/);
  await expect(caught.locator(".diff-code-selected")).toContainText(["Math.trunc", "Math.abs"]);
  await expect(caught.getByRole("note")).toContainText([/^Untested/, /^Test changed/]);
  await inspect(page, "proof");

  await page.goto(`${stack.dashboardUrl}/issues/${stack.repo}/${WAITING}`);
  await page.getByText("Transcript of the proof").last().click();
  await expect(page.getByRole("log")).toContainText("Outcome: passed.");
  await inspect(page, "proof-of-issue");
});

test("a commit pushed after the merge plan was shown makes it stale, and the new one is approved in the browser", async ({
  page,
}) => {
  const shown = await untilEntry(stack, WAITING, "approval");
  await page.goto(stack.loginUrl);
  await expect(page.getByText("GitHub is simulated and the agent is scripted")).toBeVisible();
  const card = await openEntry(page, "Splitting a bill loses cents");
  await expect(card).toContainText("src/split.js");

  const [branch] = await branchesOf(stack, WAITING);
  await push(stack.cloneUrl, branch, { "docs/late.md": "Pushed after the plan.\n" });
  await expect(card).toContainText("This plan is stale");
  await openSuccessor(page);
  await expect(card).toContainText("docs/late.md");
  expect((await untilEntry(stack, WAITING, "approval")).id).not.toBe(shown.id);
  expect((await stack.cli("approve", shown.id)).code).toBe(1);
  expect(await itemOf(stack, WAITING)).toMatchObject({ state: "landed" });

  await card.getByRole("button", { name: "Approve" }).click();
  await expectMerged(stack, WAITING);
  const folder = await clone(stack.cloneUrl);
  expect(readFileSync(join(folder, "src/split.js"), "utf8")).toContain(
    "index < leftover ? share + 1 : share",
  );
  expect(readFileSync(join(folder, "docs/late.md"), "utf8")).toBe("Pushed after the plan.\n");
  await expect(card).toContainText("approved by admin");
});

test("an issue's link opens its workflow in the Temporal UI, whose history reads like the loop", async ({
  page,
}) => {
  await page.goto((await stack.cli("login-link", "--data", data)).json.loginUrl);
  await page.goto(`${stack.dashboardUrl}/issues/${stack.repo}/${MERGED}`);
  const link =
    (await page.getByRole("link", { name: "Workflow in Temporal" }).first().getAttribute("href")) ?? "";
  expect(new URL(link).origin).toBe(stack.temporalUiUrl);
  await page.route(
    (url) => url.origin !== stack.temporalUiUrl,
    (route) => route.abort(),
  );
  await page.goto(link);
  await expect(page.getByText("itemWorkflow").first()).toBeVisible();

  const reply = await fetch(
    link.replace("/namespaces/", "/api/v1/namespaces/").replace(/\/([^/]+)$/, "/history?execution.runId=$1"),
  );
  const activities: string[] = (await reply.json()).history.events
    .filter((event: Json) => event.activityTaskScheduledEventAttributes)
    .map(
      (event: Json) => `${event.activityTaskScheduledEventAttributes.activityType.name}: ${summaryOf(event)}`,
    );
  expect(activities[0]).toBe("plan: Observe and plan");
  expect(activities.filter((line) => line.startsWith("run: "))).toHaveLength(2);
  // A step is verified more than once if the forge lags.
  expect([...new Set(activities.filter((line) => line.startsWith("verify: ")))].slice(-3)).toEqual([
    expect.stringMatching(/^verify: Land #\d+ for review$/),
    expect.stringMatching(/^verify: Merge #\d+ into main$/),
    "verify: Close the issue and clean up after the merge",
  ]);
});

function summaryOf({ userMetadata: { summary } }: Json): string {
  return typeof summary === "string" ? summary : JSON.parse(Buffer.from(summary.data, "base64").toString());
}

test("Ctrl-C leaves no process, and the same --data resumes", async () => {
  const before = { inbox: await inbox(), status: (await stack.cli("status")).json };
  const family = descendants(stack.pid);
  expect(family.map(({ pid }) => pid)).toEqual(expect.arrayContaining(Object.values(stack.pids)));
  await stack.stop("SIGINT");
  expect(stack.exitCode()).toBe(0);
  await eventually(() => stillRunning(family)).toEqual([]);

  stack = await startDemo(["--data", data]);
  expect({ inbox: await inbox(), status: (await stack.cli("status")).json }).toEqual(before);
  await expectMerged(stack, WAITING);
  await stack.github("POST", `/repos/${stack.repo}/issues/${BACKLOG}/labels`, { labels: ["route:ready"] });
  expect((await stack.cli("resolve", before.inbox[0].id, "retry")).code).toBe(0);
  for (const issue of [HELD, BACKLOG]) await untilEntry(stack, issue, "approval");
});
