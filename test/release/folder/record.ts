import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { result, startDirector, type Director } from "../../e2e/agent/director";
import { clone, git, push, temporaryFolder, writeFiles } from "../../e2e/project/checkout";
import { fileIssue, pullsOf } from "../../e2e/project/issues";
import { until } from "../../e2e/shipping/recording";
import { startDemo, type Json, type Stack } from "../../e2e/stack";
import { ARCHIVE, pack, SECRET } from "./archive";
import {
  DEPOT,
  GATE,
  graphql,
  inRepo,
  reportGate,
  SHOP,
  TITLES,
  withTemporal,
  YARD,
  type Work,
} from "./work";

const TESTS = 'tests: ["test ! -e broken.txt"]\n';
const POLICIES = {
  [DEPOT]: `${TESTS}delivery: train\ntrain: { minutes: null }\n`,
  // The first entry of the queue is tested slowly, which leaves time to report its gate as pending.
  [YARD]: 'tests: ["case $GITHUB_REF_NAME in */pr-2-*) sleep 15; esac"]\n',
  [SHOP]: `${TESTS}protectedPaths: ["migrations/**"]\n`,
};
/** GitHub ignores an assignee who has no access, and under this policy that holds the item. */
const DIVERGING = `${POLICIES[SHOP]}assignees: [nobody]\nverify: { nonCritical: [reactions] }\n`;
/** One for each run that is left in progress, so that the next issue has to queue. */
const AGENTS = "4";

/** Has the build in `release` bring work into every state, and keeps its data folder in `target`. */
export async function recordFolder(release: string, target: string): Promise<void> {
  const data = temporaryFolder();
  writeFileSync(join(data, "secret"), SECRET);
  await createRepositories(release, data);
  const director = await startDirector();
  direct(director);
  const start = (repo: string) =>
    startDemo(
      ["--data", data, "--repo", repo, "--runner-command", director.command, "--agents", AGENTS],
      // Temporal keeps the stack of a cancelled activity, which would name this machine's folders.
      { NODE_OPTIONS: "--stack-trace-limit=0" },
      join(release, "bin/checkweigh.js"),
    );

  // A demo connects one repository, which then stays connected.
  for (const repo of [DEPOT, YARD]) await (await start(repo)).stop();
  const stack = await start(SHOP);
  try {
    await Promise.all([fillShop(stack), fillDepot(inRepo(stack, DEPOT)), fillYard(inRepo(stack, YARD))]);
    await occupyAgents(stack, director);
    mkdirSync(target, { recursive: true });
    writeFileSync(join(target, "work.json"), JSON.stringify(await describeWork(stack)));
    await pack(stack, join(target, ARCHIVE), release);
  } finally {
    await stack.stop();
    director.close();
  }
}

/** With the release's own simulator, as branch rules cannot be set from outside. */
async function createRepositories(release: string, data: string): Promise<void> {
  const { startGitHubSim } = await import(join(release, "packages/github-sim/src/index.ts"));
  const sim = await startGitHubSim({ dir: join(data, "github") });
  for (const [name, policy] of Object.entries({ ...POLICIES, [SHOP]: DIVERGING }))
    sim.createRepo({ name, files: { ".checkweigh.yml": policy } });
  sim.setRules(YARD, { mergeQueue: true, requiredChecks: ["tests", GATE] });
  await sim.idle();
  await sim.close();
}

function direct(director: Director): void {
  const forever = new Promise<void>(() => {});
  const change = (issue: number) => `echo "Done for ${issue}" >> issue-${issue}.txt`;
  const implement = (title: string, script: (issue: number) => string | Promise<void>) =>
    director.on(title, ({ role, issue }) => (role === "implement" ? script(issue) : undefined));
  const propose = (title: string, proposal: object) =>
    director.on(title, ({ role }) => {
      if (role === "triage") return result({ size: "large" });
      return role === "propose" ? result(proposal) : undefined;
    });

  implement(
    TITLES.critical,
    (issue) => `${change(issue)}; mkdir migrations; echo "select 1;" > migrations/1.sql`,
  );
  implement(TITLES.asking, () => result({ question: "Which currency?" }));
  implement(TITLES.stuck, () => "exit 1");
  implement(TITLES.failing, (issue) =>
    director.runs(issue, "implement").length === 1 ? `${change(issue)}; touch broken.txt` : forever,
  );
  for (const title of [TITLES.stopped, TITLES.running]) implement(title, () => forever);
  for (const title of [TITLES.triaging, TITLES.researching]) director.on(title, () => forever);
  director.on(TITLES.answered, () => result({ answer: "It is in the policy." }));
  propose(TITLES.proposed, { proposal: "Add one file." });
  propose(TITLES.phased, { proposal: "Add two files.", phases: [{ title: "One" }, { title: "Two" }] });
}

const entryOf = (stack: Stack, title: string, kind: string) =>
  until(stack, `${kind} for "${title}"`, async () =>
    (await stack.api("/inbox")).entries.find(
      (entry: Json) => entry.title?.includes(title) && entry.kind === kind,
    ),
  );

const itemWhere = (stack: Stack, title: string, holds: (item: Json) => unknown) =>
  until(stack, `"${title}" to be ${holds}`, async () =>
    (await stack.api("/status")).items.find((item: Json) => item.title === title && holds(item)),
  );

async function fileUntil(stack: Stack, title: string, kind: string): Promise<Json> {
  await fileIssue(stack, title);
  return entryOf(stack, title, kind);
}

async function act(stack: Stack, ...args: string[]): Promise<void> {
  const { code, stderr } = await stack.cli(...args);
  if (code !== 0) throw new Error(`checkweigh ${args.join(" ")} exited with ${code}: ${stderr}`);
}

async function discuss(stack: Stack, title: string): Promise<number> {
  const { repository } = await graphql(
    stack,
    '{ repository(owner: "demo", name: "shop") { id discussionCategories(first: 1) { nodes { id } } } }',
  );
  const categoryId = repository.discussionCategories.nodes[0].id;
  const { createDiscussion } = await graphql(
    stack,
    "mutation($input: CreateDiscussionInput!) { createDiscussion(input: $input) { discussion { number } } }",
    { input: { repositoryId: repository.id, categoryId, title, body: "/research Which tests run?" } },
  );
  return createDiscussion.discussion.number;
}

/** All that needs no agent once it is there. */
async function fillShop(stack: Stack): Promise<void> {
  await fileUntil(stack, TITLES.held, "diverged");
  await push(stack.cloneUrl, "main", { ".checkweigh.yml": POLICIES[SHOP] });
  await act(stack, "approve", (await fileUntil(stack, TITLES.merged, "approval")).id);
  await itemWhere(stack, TITLES.merged, (item) => item.outcome);

  const [abandoned, rejected, phased] = await Promise.all([
    fileUntil(stack, TITLES.abandoned, "approval"),
    fileUntil(stack, TITLES.rejected, "approval"),
    fileUntil(stack, TITLES.phased, "proposal"),
  ]);
  await act(stack, "abandon", `${SHOP}#${abandoned.issue}`);
  await act(stack, "reject", rejected.id);
  await act(stack, "approve", phased.id);
  await discuss(stack, TITLES.answered);
  await Promise.all([
    entryOf(stack, "[Phase 1]", "approval"),
    itemWhere(stack, TITLES.answered, (item) => item.outcome),
    fileUntil(stack, TITLES.offered, "approval"),
    fileUntil(stack, TITLES.critical, "approval"),
    fileUntil(stack, TITLES.proposed, "proposal"),
    fileUntil(stack, TITLES.asking, "question"),
    fileUntil(stack, TITLES.stuck, "stuck"),
  ]);

  const stopped = await fileIssue(stack, TITLES.stopped);
  await itemWhere(stack, TITLES.stopped, (item) => item.state === "working");
  await act(stack, "stop", `${SHOP}#${stopped}`);
  await itemWhere(stack, TITLES.stopped, (item) => !item.agent);
}

async function fillDepot(stack: Stack): Promise<void> {
  const land = async (title: string) => {
    await fileIssue(stack, title);
    await itemWhere(stack, title, (item) => item.state === "landed" && /train/.test(item.waitingFor));
  };
  await land(TITLES.aboard);
  await land(TITLES.alsoAboard);
  await act(stack, "train", DEPOT);
  await entryOf(stack, "Train", "approval");
  await land(TITLES.leftBehind);
}

async function fillYard(stack: Stack): Promise<void> {
  const land = async (title: string, gate: "pending" | "success") => {
    const issue = await fileIssue(stack, title);
    await itemWhere(stack, title, (item) => item.state === "landed");
    await reportGate(stack, (await pullsOf(stack, issue))[0].head.sha, gate);
  };
  await land(TITLES.enqueued, "success");
  await act(stack, "approve", (await entryOf(stack, TITLES.enqueued, "approval")).id);
  const candidate = await until(stack, "a branch of the merge queue", async () =>
    (await stack.github("GET", `/repos/${YARD}/branches`)).find(({ name }: Json) => name.includes("/pr-2-")),
  );
  await reportGate(stack, candidate.commit.sha, "pending");
  await itemWhere(stack, TITLES.enqueued, (item) => /queue/.test(item.waitingFor));
  await land(TITLES.checking, "pending");
}

/** Leaves a run in progress on every agent, with one issue in the queue and one taken from it by hand. */
async function occupyAgents(stack: Stack, director: Director): Promise<void> {
  const runsOn = (number: number, role: string, title: string, count = 1) =>
    until(stack, `a run on "${title}"`, () => director.runs(number, role).length >= count);
  await runsOn(await discuss(stack, TITLES.researching), "research", TITLES.researching);
  await runsOn(await fileIssue(stack, TITLES.triaging), "triage", TITLES.triaging);
  await runsOn(await fileIssue(stack, TITLES.running), "implement", TITLES.running);
  await runsOn(await fileIssue(stack, TITLES.failing), "implement", TITLES.failing, 2);

  const byHand = await fileIssue(stack, TITLES.byHand);
  await fileIssue(stack, TITLES.queued);
  await until(stack, "a queue", async () => (await stack.api(`/repos/${SHOP}/queue`)).issues.length === 2);
  const folder = await clone(stack.cloneUrl);
  await stack.cliIn(folder, "pop", String(byHand));
  writeFiles(folder, { [`issue-${byHand}.txt`]: `Done for ${byHand}\n` });
  await git(folder, "add", ".");
  await git(folder, "commit", "--message=Write it by hand");
  await git(folder, "push", "origin", "HEAD");
  await itemWhere(stack, TITLES.byHand, (item) => /by hand/.test(item.waitingFor));
}

async function describeWork(stack: Stack): Promise<Work> {
  const { cursor, items } = await stack.api("/status");
  const replays: Work["replays"] = {};
  for (const [repo, policy] of Object.entries(POLICIES)) {
    const file = join(temporaryFolder(), "policy.yml");
    writeFileSync(file, policy);
    const { steps, changed } = (await stack.cli("what-if", file, "--repo", repo)).json;
    replays[repo] = { policy, steps, changed: changed.map(({ step }: Json) => step) };
  }
  const workflows: Work["workflows"] = [];
  await withTemporal(stack, async ({ workflow }) => {
    for await (const { workflowId, runId } of workflow.list({ query: 'ExecutionStatus = "Running"' }))
      workflows.push({ workflowId, runId });
  });
  const pick = (keys: string[]) => (row: Json) => Object.fromEntries(keys.map((key) => [key, row[key]]));
  return {
    at: new Date().toISOString(),
    cursor,
    items: items.map(pick(["id", "repo", "issue", "title", "state", "waitingFor", "outcome"])),
    inbox: (await stack.api("/inbox")).entries.map(pick(["id", "kind", "title", "risk"])),
    replays,
    workflows,
  };
}
