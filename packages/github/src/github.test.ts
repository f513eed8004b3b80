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
import { createGitHub } from "./github";
import { Transport } from "./http/transport";
import { readWebhook } from "./webhook/read-webhook";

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

  it("reads an issue in one query, and knows whether it is a bot", async () => {
    await as("outsider", "POST", "/issues/1/comments", { body: "Me too" });
    await repo.comment(1, "On it");
    await repo.addLabel(1, "route:ready");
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
    expect([issue.comments[1].author, issue.timeline[0].actor, issue.versions[1].editor]).toMatchObject([
      self,
      self,
      self,
    ]);
  });

  it("says that a branch was expected to be absent", async () => {
    await repo.moveBranch(BRANCH, null, base);
    await expect(repo.moveBranch(BRANCH, null, base)).rejects.toThrow(/expected to be absent/);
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

  it("polls a discussion", async () => {
    const { id, number } = await startDiscussion("What if?");
    await repo.commentOnDiscussion(id, await repo.commentOnDiscussion(id, null, "Then this"), "And that");
    const { changes, cursor } = await repo.poll(null, watch);
    expect(changes.map(({ body }) => body)).toEqual(["What if?", "Then this", "And that"]);
    await repo.commentOnDiscussion(id, null, "/lfg");
    const later = (await repo.poll(cursor, watch)).changes.filter(({ on }) => on);
    expect(later).toEqual([{ kind: "comment", on: "discussion", number, body: "/lfg" }]);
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
    const { send } = Transport.prototype;
    const spy = vi.spyOn(Transport.prototype, "send").mockImplementation(async function (call, bearer) {
      const reply = await send.call(this, call, bearer);
      if (!call.url.endsWith("/graphql")) return reply;
      return { ...reply, text: JSON.stringify(edit(JSON.parse(reply.text), JSON.stringify(call.body))) };
    });
    onTestFinished(() => spy.mockRestore());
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
      const repos = readWebhook({
        secret: "hush",
        headers: new Headers(request.headers),
        rawBody: await buffer(request),
      });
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
    expect(changes).toContainEqual(expect.objectContaining({ kind: "pull", number }));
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
