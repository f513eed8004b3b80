import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import pg from "pg";
import { result, startDirector, type Director } from "./agent/director";
import { inspect, openEntry, openSuccessor } from "./browser";
import { crash } from "./processes";
import { makeRepository, temporaryFolder } from "./project/checkout";
import { eventually, expectMergedOnce } from "./project/issues";
import { startDemo, test, type Stack } from "./stack";

const OBJECTIVE = "Parse fortnights";
const POLICY = `
tests: ["true"]
proposal:
  reviewers: [{ name: product, focus: the wording }, { name: qa, focus: the edge cases }]
`;
const PROJECTIONS = ["items", "steps", "runs", "diffs", "inbox", "agents", "repos"];
let director: Director, stack: Stack, args: string[];

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  director = await startDirector();
  args = [
    "--repo",
    await makeRepository({ ".checkweigh.yml": POLICY }),
    "--runner-command",
    director.command,
  ];
  stack = await startDemo(args);
});
test.afterAll(async () => {
  await stack.stop();
  director.close();
});

async function query(statement: string) {
  const { databaseUrl } = JSON.parse(readFileSync(join(stack.dataDir, "instance.json"), "utf8"));
  const client = new pg.Client(databaseUrl);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

async function projections() {
  const read = async (table: string) => [table, await query(`select * from ${table} order by id`)];
  return Object.fromEntries(await Promise.all(PROJECTIONS.map(read)));
}

test("an objective is rejected, revised, approved and merged, and a killed worker repeats no stored review", async ({
  page,
}) => {
  const reviews: string[] = [];
  director.on(OBJECTIVE, ({ role, prompt }) => {
    if (role === "propose") {
      const isRevision = prompt.includes("Say how long one is.");
      return result({ proposal: isRevision ? "A fortnight is 14 days." : "Add a unit." });
    }
    if (!prompt.includes("Review this proposal")) return undefined;
    const review = `${prompt.includes("the wording") ? "product" : "qa"} ${prompt.includes("14 days") ? 2 : 1}`;
    const isRepeat = reviews.includes(review);
    reviews.push(review);
    if (review === "qa 1" && !isRepeat) return new Promise(() => {});
    return review === "product 1"
      ? result({ verdict: "reject", feedback: "Say how long one is." })
      : undefined;
  });
  const { issue } = (await stack.cli("propose", OBJECTIVE)).json;

  const stored = () => query('select id from runs where data like \'%"review"%\' and "endedAt" is not null');
  await eventually(async () => [reviews.length, (await stored()).length]).toEqual([2, 1]);
  await crash(stack, "worker");

  await page.goto(stack.loginUrl);
  const card = await openEntry(page, OBJECTIVE);
  await expect(card).toContainText("A fortnight is 14 days.");
  expect(reviews.toSorted()).toEqual(["product 1", "product 2", "qa 1", "qa 1", "qa 2"]);
  await card.getByText("Revision 1").click();
  await expect(card).toContainText("Add a unit.");
  await expect(card.getByRole("listitem").filter({ hasText: "Rejected" })).toContainText(
    "Say how long one is.",
  );
  await card.getByText("Revision 2", { exact: true }).click();
  await inspect(page, "proposal");
  await card.getByText("Changes", { exact: true }).click();
  await expect(card.locator(".diff-code-delete")).toHaveText(["Add a unit."]);
  await expect(card.locator(".diff-code-insert")).toHaveText(["A fortnight is 14 days."]);
  await card.getByRole("button", { name: "Reject" }).click();
  await expect(card.getByRole("alert")).toContainText("Say what the agent should change");
  await inspect(page, "proposal-changes");
  await card.getByLabel("Feedback").fill("Mind **leap** seconds.");
  await card.getByRole("button", { name: "Approve" }).click();

  await openSuccessor(page);
  await expect(card).toContainText(/Merge #\d+ into master/);
  await card.getByRole("button", { name: "Approve" }).click();
  await expectMergedOnce(stack, issue);
  expect(director.runs(issue, "implement")).toMatchObject([
    { prompt: expect.stringMatching(/Mind \*\*leap.*14 days/s) },
  ]);

  await page.goto(`${stack.dashboardUrl}/issues/${stack.repo}/${issue}?tab=proposal`);
  const feedback = page.getByRole("group", { name: "What admin said of this revision" });
  await expect(feedback).toContainText("Mind leap seconds.");
  await page.getByText("Revision 1", { exact: true }).click();
  await expect(feedback).toHaveCount(0);
});

test("a rebuild gives the same rows, and so does an export imported into an empty stack", async () => {
  const rows = await projections();
  for (const table of ["items", "steps", "runs", "inbox", "agents", "repos"])
    expect(rows[table]).not.toEqual([]);
  await query(`truncate ${PROJECTIONS.filter((table) => table !== "repos").join(", ")}`);
  expect((await stack.cli("rebuild")).code).toBe(0);
  expect(await projections()).toEqual(rows);

  const file = join(temporaryFolder(), "log.jsonl");
  const exported = await stack.cli("export", file);
  await stack.stop();
  stack = await startDemo(args);
  expect((await stack.cli("import", file)).json).toEqual({
    events: exported.json.events,
    blobs: exported.json.blobs,
  });
  expect(await projections()).toEqual(rows);
});
