import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { result, startDirector, type Director } from "./agent/director";
import { inspect } from "./browser";
import { makeRepository } from "./project/checkout";
import { commentsOn, eventually, fileIssue, pullsOf } from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const TITLE = "Parse fortnights";
const POLICY = 'tests: ["true"]\nproposal: { when: always }\n';
let director: Director, stack: Stack;

test.beforeAll(async () => {
  director = await startDirector();
  const repository = await makeRepository({ ".checkweigh.yml": POLICY });
  stack = await startDemo(["--repo", repository, "--runner-command", director.command]);
});
test.afterAll(async () => {
  await stack.stop();
  director.close();
});

const github = (method: string, path: string, body?: unknown): Promise<Json> =>
  stack.github(method, `/repos/${stack.repo}${path}`, body);

/** GitHub's times are whole seconds, and no person answers within one. */
async function say(number: number, body: string): Promise<void> {
  await sleep(1000);
  await github("POST", `/issues/${number}/comments`, { body });
}

async function untilComment(number: number, text: string): Promise<string> {
  const find = async () => (await commentsOn(stack, number)).find((body) => body.includes(text));
  await eventually(find).toBeDefined();
  return (await find()) ?? "";
}

const approvalIn = (status: string): string => /`(\/approve \w+)`/.exec(status)?.[1] ?? "";

test("an issue goes through a proposal, a question, /fix, a thread, /ask and /approve to its merge, on GitHub alone", async ({
  page,
}) => {
  // Set-up, done once for a team: an admin gives the maintainer's account a role.
  await page.goto(stack.loginUrl);
  await page.goto(`${stack.dashboardUrl}/settings`);
  await page.getByRole("button", { name: "By GitHub login" }).click();
  await page.getByLabel("GitHub login", { exact: true }).fill("maintainer");
  await page.getByRole("button", { name: "Give role" }).click();
  await page.getByLabel("Role of maintainer").selectOption("approver");
  await inspect(page, "settings-github-role");

  director.on(TITLE, ({ role, prompt }) => {
    if (role === "propose") return result({ proposal: "Add a unit, beside weeks." });
    if (role === "research") return result({ answer: "Because a week is 7." });
    if (role !== "implement") return undefined;
    if (prompt.includes("Spell it out"))
      return `echo "fortnight: fourteen days" > units.txt\n${result({ replies: [{ thread: 1, text: "Spelt out." }] })}`;
    if (prompt.includes("add a changelog")) return 'echo "Fortnights." > CHANGELOG.md';
    if (prompt.includes("Fourteen days.")) return 'echo "fortnight: 14" > units.txt';
    return result({ question: "How long is one?" });
  });
  const issue = await fileIssue(stack, TITLE);

  await say(issue, approvalIn(await untilComment(issue, "Add a unit, beside weeks.")));
  await untilComment(issue, "A reply here");
  await say(issue, "Fourteen days.");

  await eventually(() => pullsOf(stack, issue)).toHaveLength(1);
  const [{ number: pull }] = await pullsOf(stack, issue);
  const first = approvalIn(await untilComment(pull, "Waiting for approval"));
  const headShown = async (commits: number): Promise<string> => {
    await eventually(() => github("GET", `/pulls/${pull}/commits`)).toHaveLength(commits);
    const approval = `/approve ${(await github("GET", `/pulls/${pull}`)).head.sha.slice(0, 7)}`;
    await untilComment(pull, approval);
    return approval;
  };

  await say(pull, "/fix add a changelog");
  await headShown(2);
  await github("POST", `/pulls/${pull}/comments`, { path: "units.txt", line: 1, body: "Spell it out." });
  const last = await headShown(3);
  expect((await github("GET", `/pulls/${pull}/comments`)).at(-1).body).toContain("Spelt out.");

  await say(pull, "/ask why fourteen?");
  await untilComment(pull, "Because a week is 7.");
  await say(pull, first);
  await untilComment(pull, "that is not what waits now");
  await say(pull, last);
  await untilComment(pull, "✅ Merged");

  expect(await github("GET", `/issues/${issue}`)).toMatchObject({ state: "closed" });
  expect(atob((await github("GET", "/contents/units.txt")).content)).toBe("fortnight: fourteen days\n");
  const all = [...(await commentsOn(stack, issue)), ...(await commentsOn(stack, pull))];
  expect(all.filter((body) => body.includes("checkweigh:status-"))).toHaveLength(1);
});
