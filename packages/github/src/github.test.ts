import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { AccessLost, Gone, Refused } from "@checkweigh/engine";
import { startGitHubSim } from "@checkweigh/github-sim";
import { checkExchange } from "@checkweigh/github-sim/testing";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { createGitHub, readWebhook } from "./index";

const unassigned = { branch: null, projects: false };
const watch = { readyLabel: "route:ready", pulls: [] };
const BRANCH = "agent001/1";

let sim, dir, name, repo, base, exchanges;
let count = 0;
const unchecked = [];

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), "github-"));
  sim = await startGitHubSim({ dir });
  sim.onExchange((exchange) => {
    exchanges.push(exchange);
    unchecked.push({ ...exchange, reply: undefined });
  });
});
afterAll(async () => {
  await sim.close();
  await rm(dir, { recursive: true });
});
afterEach(() => {
  sim.clearFaults();
  sim.setRateLimits(false);
  sim.setCi(() => []);
  // Every request of every test is held to GitHub's OpenAPI description.
  expect(unchecked.splice(0).flatMap(checkExchange)).toEqual([]);
});

const credentials = {
  token: () => ({ kind: "token", token: sim.addUser("operator", "write") }),
  app: () => ({ kind: "app", id: String(sim.app().id), privateKey: sim.app().privateKey }),
};
const connect = (kind, pacing = false) =>
  createGitHub({ apiUrl: sim.apiUrl, credential: credentials[kind](), pacing }).repo(name);

async function as(login, method, path, body) {
  const token = sim.addUser(login, { maintainer: "admin", reviewer: "write", outsider: "read" }[login]);
  const reply = await sim.as(token).rest(method, `/repos/${name}${path}`, body);
  expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
  return reply.body;
}
const maintainer = (...call) => as("maintainer", ...call);
const read = (query = {}, number = 1) => repo.readIssue(number, { ...unassigned, ...query });
const readPull = async () => (await read({ branch: BRANCH })).pull;

async function start(kind) {
  exchanges = [];
  name = `acme/shop${++count}`;
  sim.createRepo({ name, defaultBranch: "trunk" });
  await maintainer("POST", "/issues", { title: "Fix it", body: "First" });
  repo = connect(kind);
  base = await repo.readBranchHead("trunk");
}

async function openPull(draft = false) {
  const sha = sim.commit(name, { branch: BRANCH, files: { "fix.txt": "fixed\n" } });
  const number = await repo.openPull({ head: BRANCH, base: "trunk", title: "Fix", body: "Closes #1", draft });
  await sim.idle();
  return { sha, number };
}

async function startDiscussion(body) {
  const [owner, short] = name.split("/");
  const { repository } = await sim.as().graphql(`{ repository(owner: "${owner}", name: "${short}") {
    id discussionCategories(first: 1) { nodes { id } } } }`);
  const input = {
    repositoryId: repository.id,
    categoryId: repository.discussionCategories.nodes[0].id,
    title: "Idea",
    body,
  };
  const query =
    "mutation($input: CreateDiscussionInput!) { createDiscussion(input: $input) { discussion { id number } } }";
  return (await sim.as().graphql(query, { input })).createDiscussion.discussion;
}

describe.each(["token", "app"])("with the %s credential", (kind) => {
  beforeEach(() => start(kind));

  it("reads an issue in one query, and tells writers from outsiders and from itself", async () => {
    await as("outsider", "POST", "/issues/1/comments", { body: "Me too" });
    const id = await repo.comment(1, "On it");
    await repo.react(id);
    await repo.addLabel(1, "route:a/b c");
    await repo.addAssignees(1, ["maintainer"]);
    await repo.setBody(1, "Second");
    exchanges = [];
    const { issue, branch, pull } = await read();
    expect(exchanges.filter(({ graphql }) => graphql)).toHaveLength(1);
    expect([branch, pull]).toEqual([null, null]);
    const self = {
      isViewer: true,
      isBot: kind === "app",
      login: kind === "app" ? "checkweigh[bot]" : "operator",
    };
    expect(issue).toMatchObject({
      body: "Second",
      labels: ["route:a/b c"],
      assignees: ["maintainer"],
      author: { login: "maintainer", canWrite: true, isViewer: false },
      comments: [
        { author: { login: "outsider", canWrite: false }, viewerReacted: false },
        { id, author: self, viewerReacted: true },
      ],
      timeline: [
        { kind: "labeled", subject: "route:a/b c", actor: self },
        { kind: "assigned", subject: "maintainer" },
      ],
      versions: [{ body: "First" }, { body: "Second", editor: self }],
    });
    expect(await repo.readBody(1)).toEqual({ body: "Second", versions: issue.versions });

    for (let twice = 0; twice < 2; twice++) {
      await repo.removeLabel(1, "route:a/b c");
      await repo.removeAssignees(1, ["maintainer"]);
      await repo.deleteComment(id, "issue");
    }
    await repo.setIssueState(1, "notPlanned");
    const closed = {
      labels: [],
      assignees: [],
      comments: [{ body: "Me too" }],
      state: "closed",
      notPlanned: true,
    };
    expect((await read()).issue).toMatchObject(closed);
  });

  it("links phases, blockers and a project", async () => {
    const { databaseId, nodeId } = (await read()).issue;
    const first = await repo.createIssue({ title: "One", body: "", labels: ["phase"], parent: databaseId });
    const second = await repo.createIssue({ title: "Two", body: "", labels: [], parent: databaseId });
    const recent = await repo.recentIssues();
    expect(recent.map(({ number, byViewer }) => [number, byViewer])).toEqual([
      [second, true],
      [first, true],
      [1, false],
    ]);
    await repo.addBlocker(second, recent[1].databaseId);
    const blockedBy = [{ repo: null, number: first, state: "open" }];
    expect(await repo.readBlockers([first, second, 99])).toEqual({
      [first]: [],
      [second]: blockedBy,
      99: [],
    });
    expect((await read({}, first)).issue.parent).toBe(1);

    const { number } = sim.createProject({ owner: "acme" });
    await repo.setProjectField(nodeId, number, "Status", "in progress");
    await expect(repo.setProjectField(nodeId, number, "Status", "Soon")).rejects.toThrow(
      /Todo, In Progress, Done/,
    );
    expect((await read({ projects: true })).issue).toMatchObject({
      subIssues: [{ labels: ["phase"] }, { blockedBy }],
      projectFields: { [number]: { Status: "In Progress" } },
    });
  });

  it("moves a branch only from where it is, to a commit made through the API", async () => {
    await repo.moveBranch(BRANCH, null, base);
    const changes = [
      { path: "README.md", mode: "100644", content: null },
      { path: "src/é.txt", mode: "100644", content: Buffer.from("text\r\n") },
      { path: "bin", mode: "100755", content: Buffer.from([0, 1]) },
    ];
    const sha = await repo.createCommit({ parents: [base], changes, message: "Change" });
    await repo.moveBranch(BRANCH, base, sha);
    expect(changes.map(({ path }) => sim.readFile(name, path, BRANCH))).toEqual([null, "text\r\n", "\0\x01"]);
    expect((await read()).branch).toMatchObject({
      name: BRANCH,
      head: { sha, parents: [base] },
      recent: [{ sha }, { sha: base }],
    });
    await expect(repo.moveBranch(BRANCH, base, null)).rejects.toThrow(Refused);
    await expect(repo.moveBranch(BRANCH, null, base)).rejects.toThrow(/expected to be absent/);
    await repo.moveBranch(BRANCH, sha, null);
    await repo.moveBranch(BRANCH, sha, null);
    expect(await repo.readBranchHead(BRANCH)).toBeNull();
  });

  it("takes a pull request through review to a merge", async () => {
    sim.addUser("reviewer", "write");
    const { sha, number } = await openPull(true);
    expect(await repo.openPull({ head: BRANCH, base: "trunk", title: "Again", body: "", draft: false })).toBe(
      number,
    );
    const { nodeId, isDraft } = await readPull();
    expect(isDraft).toBe(true);
    await repo.setDraft(nodeId, false);
    await repo.updatePull(number, { body: "Fixes #1" });
    await repo.requestReviews(number, ["reviewer", "maintainer"]);
    await repo.withdrawReviewRequests(number, ["maintainer"]);
    expect((await readPull()).requestedReviewers).toEqual([{ name: "reviewer", asCodeOwner: false }]);

    const comments = [{ path: "fix.txt", line: 1, body: "Why?" }];
    await as("reviewer", "POST", `/pulls/${number}/reviews`, {
      event: "REQUEST_CHANGES",
      body: "No",
      comments,
    });
    const [thread] = (await readPull()).threads;
    await repo.deleteComment(await repo.replyToThread(thread.id, "Doubled"), "thread");
    const id = await repo.replyToThread(thread.id, "Fixed");
    await sim
      .as()
      .graphql(`mutation { resolveReviewThread(input: { threadId: "${thread.id}" }) { clientMutationId } }`);
    const pull = await readPull();
    expect(pull.reviews[0]).toMatchObject({
      state: "changesRequested",
      commit: sha,
      author: { canWrite: true },
    });
    expect(pull).toMatchObject({
      body: "Fixes #1",
      checks: [],
      timeline: [{ kind: "markedReady" }],
      threads: [{ path: "fix.txt", line: 1, isResolved: true, comments: [{ body: "Why?" }, { id }] }],
    });

    sim.commit(name, { files: { other: "x" } });
    await repo.updateBranch(number, sha);
    await expect(repo.merge(number, { sha, method: "squash" })).rejects.toThrow(Refused);
    await repo.merge(number, { sha: await repo.readBranchHead(BRANCH), method: "squash" });
    expect(await readPull()).toMatchObject({
      state: "merged",
      mergeCommit: await repo.readBranchHead("trunk"),
    });
  });

  it("reads check runs and statuses, a job's log, and only the latest attempt", async () => {
    const log = `${"x".repeat(2 ** 20)}\nBoom`;
    sim.setCi(({ attempt }) => [{ name: "test", conclusion: attempt === 1 ? "failure" : "success", log }]);
    const { sha } = await openPull();
    await maintainer("POST", `/statuses/${sha}`, { context: "deploy", state: "pending" });
    const [run, status] = (await readPull()).checks;
    expect([run, status]).toMatchObject([
      { name: "test", status: "failed" },
      { name: "deploy", status: "pending", actions: null },
    ]);
    const tail = await repo.readJobLog(run.actions.jobId);
    expect([tail.length, tail.includes("Boom"), await repo.readJobLog("1")]).toEqual([2 ** 20, true, null]);
    await repo.rerunFailedJobs(run.actions.runId);
    await sim.idle();
    const { checks } = await readPull();
    expect(checks).toMatchObject([{ status: "passed" }, status]);
    expect(checks[0].id).not.toBe(run.id);
  });

  it("joins and leaves a merge queue", async () => {
    sim.setRules(name, { mergeQueue: true });
    sim.holdMergeQueue(name);
    const { sha } = await openPull();
    const { nodeId } = await readPull();
    await repo.enqueue(nodeId, sha);
    expect((await readPull()).isQueued).toBe(true);
    await repo.dequeue(nodeId);
    await repo.dequeue(nodeId);
    expect(await readPull()).toMatchObject({ isQueued: false, timeline: [{ kind: "dequeued" }] });
  });

  it.each(["ruleset", "classic"])("reads the repository and its %s rules", async (source) => {
    const files = {
      ".checkweigh.yml": "tests: []\n",
      ".github/workflows/ci.yml": "",
      ".github/pull_request_template.md": "Why",
    };
    const defaultSha = sim.commit(name, { files, message: "Add a policy" });
    await maintainer("PATCH", "", { allow_rebase_merge: false });
    const rules = {
      requiredChecks: ["test"],
      requiredReviews: 2,
      signedCommits: true,
      conversationResolution: true,
    };
    sim.setRules(name, { source, strict: true, ...rules });
    expect(await repo.readRepository()).toMatchObject({
      name,
      defaultBranch: "trunk",
      defaultSha,
      policyText: "tests: []\n",
      hasCiFiles: true,
      pullTemplate: "Why",
      recentSubjects: ["Add a policy", "Add the first files"],
      rules: {
        requiredChecks: ["test"],
        requiredApprovals: 2,
        requireSignatures: true,
        requireResolvedThreads: true,
        mergeQueue: false,
        mergeMethods: ["squash", "merge"],
        ...(source === "ruleset" && { requireUpToDate: true }),
      },
    });
  });

  it("reads, answers and polls a discussion", async () => {
    const { id, number } = await startDiscussion("What if?");
    const top = await repo.commentOnDiscussion(id, null, "Then this");
    await repo.deleteComment(await repo.commentOnDiscussion(id, top, "Doubled"), "discussion");
    const reply = await repo.commentOnDiscussion(id, top, "And that");
    await repo.react(id);
    expect((await repo.readDiscussion(number)).discussion).toMatchObject({
      nodeId: id,
      body: "What if?",
      viewerReacted: true,
      comments: [
        { id: top, threadId: top },
        { id: reply, threadId: top },
      ],
    });
    const { changes, cursor } = await repo.poll(null, watch);
    expect(changes.map(({ body }) => body)).toEqual(["What if?", "Then this", "And that"]);
    await repo.commentOnDiscussion(id, null, "/lfg");
    const later = (await repo.poll(cursor, watch)).changes.filter(({ on }) => on);
    expect(later).toEqual([{ kind: "comment", on: "discussion", number, body: "/lfg" }]);
    await expect(repo.readDiscussion(99)).rejects.toThrow(Gone);
  });

  it("follows a rename with reads, writes and git", async () => {
    await maintainer("PATCH", "", { name: `renamed${count}` });
    await repo.addLabel(1, "first");
    await connect(kind).addLabel(1, "second");
    expect(await connect(kind).readIssue(1, unassigned)).toMatchObject({
      repository: { name: `acme/renamed${count}` },
      issue: { labels: ["first", "second"] },
    });
    const { url, authorization } = await repo.remote();
    expect(url).toBe(`${sim.url}/acme/renamed${count}.git`);
    expect(
      (await fetch(`${url}/info/refs?service=git-receive-pack`, { headers: { authorization } })).status,
    ).toBe(200);
  });

  it("tells what is missing from lost access", async () => {
    const { number } = await openPull();
    await expect(read({}, number)).rejects.toThrow(Gone);
    await expect(repo.readBody(99)).rejects.toThrow(Gone);
    await expect(repo.comment(99, "Hello")).rejects.toThrow(Refused);
    name = "acme/absent";
    await expect(connect(kind).readIssue(1, unassigned)).rejects.toThrow(AccessLost);
    await expect(connect(kind).removeLabel(1, "x")).rejects.toThrow(AccessLost);

    if (kind === "token") sim.revokeToken(credentials.token().token);
    else sim.setAppInstalled(false);
    onTestFinished(() => sim.setAppInstalled(true));
    await expect(read()).rejects.toThrow(AccessLost);
    await expect(repo.remote()).rejects.toThrow(AccessLost);
  });
});

describe("reading", () => {
  beforeEach(() => start("app"));

  it("renews a stale token, and finds the App's new installation", async () => {
    sim.expireInstallationTokens();
    await repo.comment(1, "Once");
    sim.setAppInstalled(false);
    sim.setAppInstalled(true);
    expect((await read()).issue.comments).toHaveLength(1);
  });

  it("names a private key that is no key, and a missing permission", async () => {
    const credential = { kind: "app", id: "1", privateKey: "app.pem" };
    const broken = createGitHub({ apiUrl: sim.apiUrl, credential, pacing: false }).repo(name);
    await expect(broken.readRepository()).rejects.toThrow(/GITHUB_APP_PRIVATE_KEY/);
    sim.inject({
      method: "POST",
      effect: { status: 403, headers: { "x-accepted-github-permissions": "issues=write" } },
    });
    await expect(repo.addLabel(1, "x")).rejects.toThrow(/needs the permission issues=write/);
  });

  it("reads lists past their first page", async () => {
    const bodies = Array.from({ length: 105 }, (_, n) => `Comment ${n}`);
    const { number } = await openPull();
    for (const body of bodies) await maintainer("POST", "/issues/1/comments", { body });
    const comments = bodies.slice(0, 25).map((body) => ({ path: "fix.txt", line: 1, body }));
    await as("reviewer", "POST", `/pulls/${number}/reviews`, { event: "COMMENT", body: "Many", comments });
    const { issue, pull } = await read();
    expect(issue.comments.map(({ body }) => body)).toEqual(bodies);
    expect(pull.threads).toHaveLength(25);
    expect((await repo.poll(null, watch)).changes.map(({ body }) => body)).toEqual(bodies);
  });

  it("picks the open pull request, then the newest, and never a fork's", async () => {
    const numbers = [];
    for (let attempt = 0; attempt < 4; attempt++) {
      numbers.push((await openPull()).number);
      await repo.updatePull(numbers.at(-1), { state: "closed" });
    }
    const fork = await as("outsider", "POST", "/forks", {});
    sim.commit(fork.full_name, { branch: BRANCH, files: { theirs: "x" }, login: "outsider" });
    await as("outsider", "POST", "/pulls", { head: `outsider:${BRANCH}`, base: "trunk", title: "Mine" });
    expect((await readPull()).number).toBe(numbers[3]);
    await repo.updatePull(numbers[0], { state: "open" });
    expect((await readPull()).number).toBe(numbers[0]);
  });

  it("does not take another issue's branch", async () => {
    for (const branch of ["agent001/12", "feature/1"]) await repo.moveBranch(branch, null, base);
    expect((await read()).branch).toBeNull();
  });

  /** Edits GraphQL's answers into ones that the simulator does not give. */
  function rewriteAnswers(edit) {
    const realFetch = fetch;
    vi.stubGlobal("fetch", async (url, init) => {
      const response = await realFetch(url, init);
      return url.endsWith("/graphql") ? Response.json(edit(await response.json(), init.body)) : response;
    });
    onTestFinished(() => vi.unstubAllGlobals());
  }

  it("gives null for checks that the credential may not read", async () => {
    await openPull();
    const commit = ["repository", "pullRequests", "nodes", 0, "commits", "nodes", 0, "commit"];
    const path = [...commit, "statusCheckRollup", "contexts", "nodes", 0];
    rewriteAnswers((answer) => ({
      ...answer,
      errors: [{ type: "FORBIDDEN", message: "Not accessible", path }],
    }));
    expect((await readPull()).checks).toBeNull();
  });

  it("reads an issue on a server without sub-issues", async () => {
    const errors = [{ message: "Field 'subIssues' doesn't exist on type 'Issue'" }];
    rewriteAnswers((answer, query) => (query.includes("subIssues") ? { errors } : answer));
    expect(await read()).toMatchObject({
      issue: { parent: null, subIssues: [] },
      repository: { capabilities: { subIssues: false } },
    });
  });

  it.each([
    ["issue", (repository) => delete repository.issue],
    ["policy", (repository) => delete repository.policy],
    ["issue.comments.nodes", ({ issue }) => (issue.comments.nodes = "none")],
    ["issue.author.__typename", ({ issue }) => delete issue.author.__typename],
    ["pullRequests.nodes.0.state", ({ pullRequests }) => (pullRequests.nodes[0].state = "LOCKED")],
  ])("takes an answer that is wrong at %s for no answer", async (field, spoil) => {
    await openPull();
    rewriteAnswers((answer) => {
      spoil(answer.data.repository);
      return answer;
    });
    await expect(read({ branch: BRANCH })).rejects.toMatchObject({
      name: "Unavailable",
      message: expect.stringContaining(`not of the expected shape at ${field}.`),
    });
  });

  it("asks for a first commit in an empty repository", async () => {
    rewriteAnswers(({ data }) => ({
      data: { ...data, repository: { ...data.repository, defaultBranchRef: null } },
    }));
    await expect(read()).rejects.toThrow(/is empty. Push a first commit/);
  });

  it("stops calling once the quota is spent", async () => {
    sim.setRateLimits({ requestsPerHour: 1 });
    await repo.recentIssues();
    exchanges = [];
    await expect(repo.recentIssues()).rejects.toMatchObject({
      name: "Unavailable",
      retryAt: expect.any(String),
    });
    expect(exchanges).toEqual([]);
    expect(await repo.readBranchHead("trunk")).toBe(base);
  });

  it("understands the simulator's webhooks", async () => {
    const changes = [];
    const receiver = createServer(async (request, response) => {
      const repos = readWebhook({ secret: "hush", headers: request.headers, rawBody: await buffer(request) });
      changes.push(...repos.flatMap((each) => each.changes));
      response.end();
    });
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    sim.setWebhook({ url: `http://127.0.0.1:${receiver.address().port}`, secret: "hush" });
    onTestFinished(() => {
      sim.setWebhook(null);
      receiver.close();
    });
    sim.setCi(() => [{ name: "test", conclusion: "success" }]);
    await repo.comment(1, "/lfg");
    const { number } = await openPull();
    expect(changes).toContainEqual({ kind: "comment", on: "issue", number: 1, body: "/lfg" });
    expect(changes).toContainEqual({ kind: "pull", number });
    expect(changes).toContainEqual({ kind: "branch", name: BRANCH, isDefault: false });
  });
});

describe("polling", () => {
  let cursor;
  async function poll(pulls = []) {
    const result = await repo.poll(cursor, { ...watch, pulls });
    cursor = result.cursor;
    return result.changes;
  }
  /** A change is reported once more after its second is over. */
  async function settle(pulls) {
    const second = () => Math.floor(Date.now() / 1000);
    const changedIn = second();
    await vi.waitUntil(async () => {
      const { headers } = await sim.as().rest("GET", "/rate_limit");
      return Date.parse(headers.get("date")) / 1000 > changedIn;
    }, 60_000);
    await poll(pulls);
  }
  beforeEach(async () => {
    await start("token");
    cursor = null;
  });

  it("starts from the ready issues, then reports each kind of change", async () => {
    await maintainer("POST", "/issues", { title: "Go", labels: ["route:ready"] });
    expect(await poll()).toEqual([{ kind: "issue", number: 2, labels: ["route:ready"] }]);
    await maintainer("POST", "/issues/1/labels", { labels: ["bug"] });
    await maintainer("POST", "/issues/1/comments", { body: "/lfg" });
    const { number } = await openPull();
    sim.commit(name, { files: { other: "x" } });
    expect(await poll()).toEqual(
      expect.arrayContaining([
        { kind: "issue", number: 1, labels: ["bug"] },
        { kind: "comment", on: "issue", number: 1, body: "/lfg" },
        { kind: "pull", number },
        { kind: "branch", name: BRANCH, isDefault: false },
        { kind: "branch", name: "trunk", isDefault: true },
      ]),
    );
    await maintainer("DELETE", `/git/refs/heads/${BRANCH}`);
    await maintainer("PATCH", "", { name: `renamed${count}` });
    const later = (await poll()).filter(({ kind }) => kind !== "issue" && kind !== "pull");
    expect(later).toEqual([{ kind: "repository" }, { kind: "branch", name: BRANCH, isDefault: false }]);
  });

  it("pages back through a burst, and then costs no quota", async () => {
    repo = connect("token", true);
    await poll();
    for (let n = 0; n < 60; n++) await maintainer("POST", "/issues", { title: `Issue ${n}` });
    expect((await poll()).filter(({ number }) => number > 1)).toHaveLength(60);
    await settle();
    sim.calls.reset();
    expect([await poll(), await poll()]).toEqual([[], []]);
    expect(sim.calls.counted).toBe(0);
  });

  it("sees a watched pull request's checks end", async () => {
    const { sha, number } = await openPull();
    await settle([number]);
    expect(await poll([number])).toEqual([]);
    await maintainer("POST", `/statuses/${sha}`, { context: "test", state: "success" });
    expect(await poll([number])).toEqual([{ kind: "pull", number }]);
  });
});
