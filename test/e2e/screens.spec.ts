import { expect, type Page } from "@playwright/test";
import { result, startDirector, type Director } from "./agent/director";
import { inspect, openEntry, openSuccessor, signIn, waitingRows } from "./browser";
import { push } from "./project/checkout";
import { eventually, fileIssue, itemOf, untilEntry, untilState } from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const [MERGED, WAITING, HELD, ASKING, RUNNING] = [1, 2, 3, 4, 5];
const CRITICAL = "Loosen the policy";
const FAILING = "Upgrade the compiler";

let director: Director;
let stack: Stack;
let page: Page;
const errors: Error[] = [];

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  director = await startDirector();
  const implement = (title: string, script: (prompt: string) => string | undefined) =>
    director.on(title, ({ role, prompt }) => (role === "implement" ? script(prompt) : undefined));
  implement("Document how tips", () => "echo Rounded. >> docs/usage.md");
  implement("Tax on a refund", () => "echo Tax. > docs/tax.md");
  implement("Splitting a bill", () => `echo 'export const CENT = 1; // or "penny"' >> src/split.js`);
  implement("Accept amounts", (prompt) =>
    prompt.includes("Dollars only") ? undefined : result({ question: "Which **currencies**?" }),
  );
  implement(CRITICAL, () => "echo '# Looser' >> .checkweigh.yml");
  implement("Name the product", (prompt) => `echo ${/Name the product (\w+)/.exec(prompt)?.[1]} > NAME`);
  implement(FAILING, () => "echo '##[group]Build'; exit 1");
  director.hold("Refuse a negative tip");
  stack = await startDemo(["--agents", "5", "--runner-command", director.command]);
  page = await signIn(browser, stack.loginUrl);
  page.on("pageerror", (error) => errors.push(error));
});
test.afterEach(() => expect(errors).toEqual([]));
test.afterAll(async () => {
  await page?.context().close();
  await stack?.stop();
  director.close();
});

const entry = (name: string) => page.getByRole("article", { name }).last();
const region = (name: string) => page.getByRole("region", { name, exact: true });
const button = (name: string) => page.getByRole("button", { name, exact: true });

async function open(name: string) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
}

test("an operator starts issues, files one, and sees why each waits", async () => {
  await open("Issues");
  await button("Start issues").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/negative tip/, /dollar sign/]);
  await page.getByLabel("Select all").check();
  await inspect(page, "start");
  await button("Start 2 selected").click();
  await expect(page.getByText("Started 2 issues")).toBeVisible();

  await button("File an issue").click();
  const title = page.getByLabel("Title", { exact: true });
  await title.fill("x".repeat(257));
  await button("File").click();
  await expect(title).toHaveAccessibleDescription("The title must be at most 256 characters.");
  await expect(button("File")).toBeFocused();
  await inspect(page, "file");
  await title.fill(CRITICAL);
  await page.keyboard.press("Escape");
  await expect(button("File an issue")).toBeFocused();

  // The server files it, its reply is lost, and the person reloads and tries again.
  await page.route("**/api/trpc/backlog.file", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button("File an issue").click();
  await button("File").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("The server cannot be reached.");
  await page.reload();
  await expect(title).toHaveValue(CRITICAL);
  await button("File").dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();
  const issues: Json[] = await stack.github("GET", `/repos/${stack.repo}/issues?state=all`);
  expect(issues.filter((one) => one.title === CRITICAL && !one.pull_request)).toHaveLength(1);
  await expect(page.getByRole("link", { name: CRITICAL })).toContainText(/approv/i);
  await expect(page.getByRole("link", { name: "Accept amounts" })).toContainText(
    /Asks: Which currencies\?.*Asking/,
  );
  await inspect(page, "issues");

  await button("Board").click();
  await expect(region("Finished")).toContainText("Document how tips");
  await expect(region("In review")).toContainText(/Splitting a bill.*approv/i);
  await inspect(page, "board");
  await page.getByRole("searchbox").fill("splitting");
  await expect(page).toHaveURL(/view=board&q=splitting/);
  const cards = page.getByRole("group", { name: "Board" }).getByRole("link");
  await expect(cards).toHaveCount(1);
  await expect(page.getByRole("group", { name: "Stage" }).getByRole("button")).toHaveText([
    "All 1",
    "Landed 1",
  ]);
  await page.getByRole("searchbox").fill("");
  await button("Held 1").click();
  await expect(cards).toHaveText([/Refunds show/]);
});

test("a link opens its inbox entry, an approval has its evidence, and a question is answered", async () => {
  const question = async () =>
    (await stack.api("/inbox")).entries.find(({ issue }: Json) => issue === ASKING);
  await eventually(question).toMatchObject({ kind: "question" });
  await page.goto(`/#${(await question()).id}`);
  const asking = entry("Accept amounts");
  await expect(asking).toBeInViewport();

  const approval = await openEntry(page, "Splitting a bill");
  await expect(approval.getByRole("group", { name: "Checks" })).toContainText(/Passed.*tests/);
  await expect(approval.getByRole("group", { name: "Cost" })).toContainText("2 runs");
  await expect(approval.locator(".diff-code-insert .keyword")).toHaveText(["export", "const"]);
  await inspect(page, "inbox");

  await openEntry(page, "Accept amounts");
  await asking.getByLabel("Your answer").fill("Dollars only.");
  await asking.getByRole("button", { name: "Answer" }).click();
  await untilState(stack, ASKING, "landed");
});

test("a viewer sees the work and none of the controls, and makes a token of their own", async ({
  browser,
}) => {
  const made = await page.request.post("/api/trpc/settings.createLoginLink", {
    data: { name: "reviewer", role: "viewer" },
    headers: { origin: stack.dashboardUrl },
  });
  const [link] = /http[^"]+/.exec(await made.text()) ?? [""];
  const viewer = await signIn(browser, link);
  const controls = viewer.getByRole("main").getByRole("button").filter({ hasNotText: "Clear inactive" });
  await expect(await openEntry(viewer, "Splitting a bill")).toContainText("takes the approver role");
  await expect(controls.or(viewer.getByRole("checkbox")).or(viewer.getByText("Audit"))).toHaveCount(0);
  await viewer.getByRole("link", { name: "Agents" }).click();
  await expect(viewer.getByRole("region", { name: "Workers" })).toContainText("at once");
  await expect(controls).toHaveCount(0);
  await viewer.goto("/issues?do=file");
  await expect(viewer.getByRole("link", { name: CRITICAL })).toBeVisible();
  await expect(viewer.getByText("File an issue")).toHaveCount(0);

  await viewer.getByRole("link", { name: "Settings" }).click();
  await expect(viewer.getByLabel("Role").getByRole("option")).toHaveText(["Viewer"]);
  await viewer.getByLabel("Token name").fill("laptop");
  await viewer.getByRole("button", { name: "Create token" }).click();
  await expect(viewer.getByRole("main").getByRole("listitem")).toHaveText([/laptop.*Made by reviewer/]);
  await inspect(viewer, "settings-own");
  await viewer.context().close();
});

test("approving many leaves a Critical plan out, which needs a reason and can be rejected", async () => {
  const boxOf = (title: string) => waitingRows(page).filter({ hasText: title }).getByRole("checkbox");
  await expect(boxOf("Accept amounts")).toBeVisible();
  await openEntry(page, CRITICAL);
  await expect(boxOf(CRITICAL)).toHaveCount(0);
  await page.getByLabel("Select all approvals").check();
  await inspect(page, "bulk");
  await button("Approve 2 selected").click();
  for (const issue of [WAITING, ASKING]) await untilState(stack, issue, "merged");

  await entry(CRITICAL).getByRole("button", { name: "Approve" }).click();
  await expect(entry(CRITICAL).getByRole("alert")).toHaveText("A Critical plan needs a written reason.");
  await entry(CRITICAL).getByRole("button", { name: "Reject" }).click();
  await open("Plans");
  await page.getByLabel("Status").selectOption("rejected");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([
    /Loosen the policy.*rejected by admin/,
  ]);
  await page.getByText(CRITICAL).click();
  await expect(page.locator(".diff-code-insert .comment")).toHaveText("# Looser");
  await inspect(page, "plans");

  const step = new URL(page.url()).searchParams.get("step");
  await page.goto(`/plans?status=verified&step=${step}`);
  await expect(region("The receipt in this link")).toContainText(/Loosen the policy.*Rejected by admin/);
});

test("a diverged step shows predicted against actual, and is rolled back", async () => {
  await open("Verifications");
  await page.getByLabel("Status").selectOption("diverged");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(1);
  await page.getByText("Refunds show").click();
  await expect(page.getByRole("row").nth(1)).toContainText('includes "route:review"');
  await inspect(page, "verifications");
  await page.getByRole("tab", { name: "Diffs by field" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("issue.labels");
  await inspect(page, "fields");

  await open("Inbox");
  const held = await openEntry(page, "Refunds show");
  await held.getByRole("button", { name: "Verify again" }).click();
  await expect(held).toContainText("Verified again, and it still differs.");
  await inspect(page, "still-differs");
  for (const name of ["Roll back", "Approve"]) {
    await openSuccessor(page);
    await held.getByRole("button", { name }).click();
  }
  await openSuccessor(page);
  await expect(held).toContainText("was rolled back");
  const { labels } = await stack.github("GET", `/repos/${stack.repo}/issues/${HELD}`);
  expect(labels.map(({ name }: Json) => name)).toContain("route:ready");

  await page.goto(`/issues/${stack.repo}/${HELD}`);
  await expect(page.getByRole("tabpanel")).toContainText(
    /admin approved “Roll back.*admin asked to roll back.*admin had .* verified again\s*It still differs: issue.labels/s,
  );
  await inspect(page, "timeline");
});

test("agents are stopped, added, paused and resumed", async () => {
  await open("Agents");
  await button("Add an agent").dblclick();
  const added = region("agent006");
  await added.getByRole("button", { name: "Pause" }).click();
  await expect(added).toContainText("Paused");
  await expect(added.locator(":focus").or(added.and(page.locator(":focus")))).toHaveCount(1);
  await expect(region("agent007")).toHaveCount(0);
  await button("Pause everything").click();
  await expect(region("Repositories")).toContainText("Paused");
  await inspect(page, "agents");
  await button("Resume everything").click();
  await added.getByRole("button", { name: "Resume" }).click();
  await expect(added).toContainText("Free");

  const busy = page.getByRole("region", { name: /^agent/ }).filter({ hasText: "Refuse a negative tip" });
  const drained = region(await busy.getByRole("heading").innerText());
  await drained.getByRole("button", { name: "Drain" }).click();
  await expect(drained).toContainText("Draining");
  await button("Stop").click();
  await eventually(() => director.runs(RUNNING, "implement")).toMatchObject([{ wasCutOff: true }]);
  await expect(page.getByText("Refuse a negative tip")).toBeHidden();
  await expect(drained).toContainText("Drained");
  await page.goto(`/issues?q=${encodeURIComponent(`${stack.repo}#${RUNNING}`)}`);
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/negative tip.*Stopped\$/]);
});

test("an issue that is filed during a pause is listed, and its timeline tells of its failed runs", async () => {
  await open("Agents");
  await button("Pause everything").click();
  await open("Train");
  await expect(page.getByRole("main").getByRole("status")).toContainText("Everything is paused, by admin.");
  await open("Issues");
  await button("File an issue").click();
  await page.getByLabel("Title", { exact: true }).fill(FAILING);
  await button("File").click();
  const row = page.getByRole("link", { name: FAILING });
  await expect(row).toContainText("Paused");
  await inspect(page, "paused");
  await open("Agents");
  await button("Resume everything").click();
  await open("Issues");
  await expect(row).toContainText("Stuck");

  await row.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(FAILING);
  const issue = Number(page.url().split("/").at(-1));
  const { id } = await untilEntry(stack, issue, "stuck");
  await stack.cli("resolve", id, "abandon", "--reason", "Wait for the **next** release.");
  await button("Dismiss").click();
  await expect(page.getByRole("tabpanel")).toContainText(/admin abandoned it\s*Wait for the next release./);
  await expect(page.getByRole("list", { name: "Stages" }).getByRole("listitem").last()).toHaveText(
    "Abandoned",
  );
  await page.locator("summary").filter({ hasText: "Run failed" }).first().click();
  await page.getByText("Transcript", { exact: true }).click();
  await expect(page.getByRole("log")).toContainText("Build");
  await expect(page.getByRole("main")).not.toContainText("##[group]");
  await inspect(page, "failed-runs");
  expect((await stack.cli("status")).json.items).toContainEqual(
    expect.objectContaining({ issue, state: "closed", standing: "abandoned" }),
  );
});

test("a train is sent, and says why it ejected a member", async () => {
  await push(stack.cloneUrl, "main", {
    ".checkweigh.yml": 'tests: ["true"]\ndelivery: train\nrisk: { merge: low }\n',
  });
  await open("Train");
  await expect(page.getByText("No issue waits")).toBeVisible();
  const issues = [
    await fileIssue(stack, "Name the product Tally"),
    await fileIssue(stack, "Name the product Tab"),
  ];
  await expect(region("Waiting to board").getByRole("listitem")).toHaveCount(2);
  await inspect(page, "platform");
  await button("Send the train").click();
  await expect(entry("Train 1")).toContainText(/Ejected: conflict.*NAME/s);
  await eventually(async () =>
    (await Promise.all(issues.map((one) => itemOf(stack, one)))).map(({ state }) => state),
  ).toContain("merged");
  await inspect(page, "train");
  await page.getByRole("link", { name: "Train 1", exact: true }).click();
  await expect(page).toHaveURL(`/trains/${stack.repo}/1`);
  await expect(page.getByRole("group", { name: "Members" })).toContainText("Merged");
  await inspect(page, "train-item");
});

test("the keyboard reaches an issue's path and the insights", async () => {
  await page.keyboard.press("Control+k");
  await inspect(page, "palette");
  await page.keyboard.type("how tips");
  await expect(page.getByRole("option")).toHaveText([/Document how tips/]);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/issues/${stack.repo}/${MERGED}`);
  await expect(page.getByRole("tabpanel")).toContainText("Verified");
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "Predicted against actual" })).toBeVisible();
  await inspect(page, "item");
  await page.getByRole("tab", { name: "Path" }).click();
  const way = "backlog, triage, ready, assigned, working, landed, merged";
  await expect(page.getByRole("img", { name: `Now at merged, by way of ${way}` })).toBeVisible();
  await inspect(page, "path");
  await page.getByRole("tab", { name: "Events" }).click();
  await expect(region("State as it was")).toContainText("merged");
  await inspect(page, "events");

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await inspect(page, "help");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.type("gn");
  await expect(region("Merges")).toContainText(/5\s*issues/);
  await expect(region("Cycle time")).toContainText(/Agent [\d.]*[1-9][\d.]*[sm].*People [\d.]*[1-9]/);
  await expect(region("Flaky fields")).toContainText("issue.labels");
  await expect(region("GitHub quota")).toContainText(/REST, for demo.* of 5,000/);
  await inspect(page, "insights");
});
