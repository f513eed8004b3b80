import { expect } from "@playwright/test";
import { startGitHubSim, type GitHubSim } from "../../packages/github-sim/src/index";
import { startDirector, type Director } from "./agent/director";
import { crash, descendants, stillRunning } from "./processes";
import { temporaryFolder } from "./project/checkout";
import {
  commentsOn,
  eventually,
  expectMergedOnce,
  fileIssue,
  UNATTENDED,
  untilEntry,
} from "./project/issues";
import { startCheckweigh, test, type Json, type Stack } from "./stack";

const REPO = "acme/shop";
const BRISK = { CHECKWEIGH_POLL_SECONDS: "1", CHECKWEIGH_LAG_SECONDS: "2", CHECKWEIGH_PACING: "false" };
const data = temporaryFolder();
let sim: GitHubSim, director: Director, stack: Stack;

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  sim = await startGitHubSim({ dir: temporaryFolder() });
  sim.createRepo({ name: REPO, files: { ".checkweigh.yml": UNATTENDED } });
  director = await startDirector();
});
test.afterAll(async () => {
  await stack.stop();
  director.close();
  await sim.close();
});

async function start(args: string[], settings = {}) {
  const env = { GITHUB_TOKEN: sim.token, GITHUB_API_URL: sim.apiUrl, ...settings };
  stack = await startCheckweigh([...args, "--data", data, "--runner-command", director.command], env);
  Object.assign(stack, { repo: REPO, cloneUrl: sim.cloneUrl(REPO) });
}

test("a token and --repo are enough to merge an issue, with no webhooks", async () => {
  await sim.as().rest("POST", `/repos/${REPO}/issues`, { title: "Add a total", labels: ["route:ready"] });
  await start(["--repo", REPO]);
  await expectMergedOnce(stack, 1);
  expect(sim.deliveries).toEqual([]);
});

test("Ctrl-C in mid-run ends the agent too, and the next start finishes the issue", async () => {
  await stack.stop();
  await start([], BRISK);
  const release = director.hold("Outlive a restart");
  const issue = await fileIssue(stack, "Outlive a restart");
  await eventually(() => director.runs(issue, "implement")).toHaveLength(1);
  const family = descendants(stack.pid);
  await stack.stop("SIGINT");
  await eventually(() => stillRunning(family)).toEqual([]);
  expect(director.runs(issue, "implement")).toMatchObject([{ wasCutOff: true }]);

  release();
  await start([], BRISK);
  await expectMergedOnce(stack, issue);
});

test("a dropped label write holds its issue with the field's diff and frees the agent, while others go on", async () => {
  const release = director.hold("Lose a label");
  const held = await fileIssue(stack, "Lose a label");
  const others = [await fileIssue(stack, "Go on"), await fileIssue(stack, "Go on as well")];
  await eventually(() => director.runs(held, "implement")).toHaveLength(1);
  const { node_id } = await stack.github("GET", `/repos/${REPO}/issues/${held}`);
  const when = ({ body }: Json) => body.variables?.addLabelsToLabelable?.labelableId === node_id;
  sim.inject({ graphql: "addLabelsToLabelable", when, effect: "drop" });
  release();

  const entry = await untilEntry(stack, held, "diverged");
  expect(entry.summary).toMatch(
    /diverged: issue\.labels was expected to include \["route:review"\], but is \[.*"route:ready"/,
  );
  await expectMergedOnce(stack, ...others);
  const { items, agents } = (await stack.cli("status")).json;
  expect(items.find(({ issue }: Json) => issue === held)).toMatchObject({ state: "held" });
  expect(agents).toMatchObject(Array(3).fill({ state: "idle", issue: null }));
  expect(await commentsOn(stack, held)).toEqual([expect.stringContaining("issue.labels")]);
});

test("a worker killed between a write and its reply leaves one branch, one pull request and no doubled comment", async () => {
  let crashes = 0;
  const killWorker = async () => {
    await crash(stack, "worker");
    crashes++;
  };
  const release = director.hold("Outlive the worker");
  const issue = await fileIssue(stack, "Outlive the worker");
  await eventually(() => director.runs(issue, "implement")).toHaveLength(1);
  sim.inject({ method: "POST", path: `/repos/${REPO}/pulls`, after: killWorker });
  // An outsider's command gets a reply, which is the comment to be doubled.
  const outsider = sim.as(sim.addUser("outsider", "none"));
  sim.inject({
    method: "POST",
    path: `/repos/${REPO}/issues/${issue}/comments`,
    login: "maintainer",
    after: killWorker,
  });
  await outsider.rest("POST", `/repos/${REPO}/issues/${issue}/comments`, { body: "/stop" });
  release();

  await expectMergedOnce(stack, issue);
  expect(crashes).toBe(2);
  expect(await commentsOn(stack, issue)).toEqual(["/stop", expect.stringContaining("write access")]);
  expect(director.runs(issue, "implement")).toHaveLength(1);
});
