import { createServer } from "node:http";
import { Refused, Unavailable } from "@checkweigh/engine";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { createGitHub } from "../github";
import { EtagCache } from "./etag-cache";
import { createPacer } from "./pacer";
import { Transport } from "./transport";

afterEach(() => vi.useRealTimers());

/** A server that gives scripted answers, for what the simulator would never say. */
async function scripted(answer, prefix = "") {
  const calls = [];
  const server = createServer(async (request, response) => {
    let body = "";
    for await (const chunk of request) body += chunk;
    calls.push({ line: `${request.method} ${request.url}`, body });
    const [status, reply, headers] = answer(calls.at(-1), calls.length);
    response.writeHead(status, { date: new Date().toUTCString(), ...headers });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const apiUrl = `http://127.0.0.1:${server.address().port}${prefix}`;
  const repo = createGitHub({ apiUrl, credential: { kind: "token", token: "t" }, pacing: false }).repo(
    "acme/shop",
  );
  return { repo, calls, apiUrl };
}

const failure = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error,
  );
const summary = {
  id: 7,
  node_id: "R_7",
  full_name: "acme/shop",
  clone_url: "",
  default_branch: "main",
  open_issues_count: 0,
};

it.each([
  ["https://api.github.com", "https://api.github.com/graphql"],
  ["https://git.example.com/api/v3/", "https://git.example.com/api/graphql"],
])("finds GraphQL beside %s", (apiUrl, expected) => expect(new Transport(apiUrl).graphqlUrl).toBe(expected));

it("tries a read again after a server error, and never a write", async () => {
  const { repo, calls } = await scripted((_call, count) => (count === 2 ? [200, []] : [502, "Bad gateway"]));
  expect(await repo.readBranchHead("main")).toBeNull();
  await expect(repo.comment(1, "Hello")).rejects.toThrow(Unavailable);
  expect(calls.map(({ line }) => line.split(" ")[0])).toEqual(["GET", "GET", "POST"]);
});

it("says so when the address is not an API", async () => {
  const { repo } = await scripted(() => [200, "<html>"]);
  await expect(repo.readRepository()).rejects.toThrow(/not JSON.*GITHUB_API_URL/);
});

const viewer = { login: "maintainer" };
it.each([
  ["a page", "<html>Sign in</html>"],
  ["nothing", ""],
  ["an empty object", {}],
  ["a list of other things", [1]],
  ["a proxy's own JSON", { message: "OK", merged: false }],
  ["hollow GraphQL", { data: { viewer, repository: {} } }],
  ["a hollow mutation", { data: { enqueuePullRequest: {}, addPullRequestReviewThreadReply: {} } }],
])("takes %s with status 200 for an unknown result", async (_name, body) => {
  const { repo } = await scripted(() => [200, body]);
  const calls = {
    merge: repo.merge(4, { sha: "a".repeat(40), method: "squash" }),
    enqueue: repo.enqueue("PR_4", "a".repeat(40)),
    reply: repo.replyToThread("T_1", "Done."),
    label: repo.addLabel(1, "bug"),
    unlabel: repo.removeLabel(1, "bug"),
    close: repo.setIssueState(1, "completed"),
    comment: repo.comment(1, "Hello"),
    update: repo.updateBranch(4, "a".repeat(40)),
    issue: repo.readIssue(1, { branch: null, projects: false }),
    discussion: repo.readDiscussion(1),
    head: repo.readBranchHead("main"),
    description: repo.readPullBody(4),
    poll: repo.poll(null, { readyLabel: "ready", pulls: [] }),
  };
  const named = Object.entries(calls).map(async ([name, call]) => [name, (await failure(call)).name]);
  expect(await Promise.all(named)).toEqual(Object.keys(calls).map((name) => [name, "Unavailable"]));
});

it("never sends the credential to another origin", async () => {
  const other = await scripted(() => [200, []]);
  const { repo } = await scripted(() => [302, {}, { location: `${other.apiUrl}/next` }]);
  await expect(repo.remote()).rejects.toThrow(/credential is not sent/);
  expect(other.calls).toEqual([]);
});

describe.each(["", "/api/v3", "/proxy/github/api/v3"])("behind a proxy at '%s'", (prefix) => {
  const refs = [{ ref: "refs/heads/main", object: { sha: "a".repeat(40) } }];

  it("pages on the configured address, whatever Link names", async () => {
    const upstream = await scripted(() => [200, []]);
    const link = `<${upstream.apiUrl}/api/v3/repositories/7/git/matching-refs/heads/main?page=2&after=a%3D>; rel="next"`;
    const { repo, calls } = await scripted(
      (_, count) => (count === 1 ? [200, [], { link }] : [200, refs]),
      prefix,
    );
    expect(await repo.readBranchHead("main")).toBe("a".repeat(40));
    expect(calls[1].line).toBe(
      `GET ${prefix}/repos/acme/shop/git/matching-refs/heads/main?page=2&after=a%3D`,
    );
    expect(upstream.calls).toEqual([]);
  });

  it("follows a rename on the configured address", async () => {
    const upstream = await scripted(() => [200, []]);
    const location = `${upstream.apiUrl}/api/v3/repositories/7`;
    const { repo, calls } = await scripted(
      (_, count) => (count === 1 ? [301, {}, { location }] : [200, summary]),
      prefix,
    );
    await repo.remote();
    expect(calls[1].line).toBe(`GET ${prefix}/repositories/7`);
    expect(upstream.calls).toEqual([]);
  });
});

it("stops at a link that leads to the same page", async () => {
  const { repo, calls } = await scripted(() => [200, [], { link: '</next?page=2>; rel="next"' }]);
  await expect(repo.readBranchHead("main")).rejects.toThrow(/same page/);
  expect(calls).toHaveLength(2);
});

it("does not write to an issue that was transferred", async () => {
  const { repo, calls } = await scripted(({ line }) =>
    line === "GET /repos/acme/shop"
      ? [200, summary]
      : [301, {}, { location: "/repositories/8/issues/1/comments" }],
  );
  await expect(repo.comment(1, "Hello")).rejects.toThrow(/transferred/);
  expect(calls).toHaveLength(2);
});

it("does without the fields that an Enterprise Server lacks, and remembers", async () => {
  const errors = [{ message: "Field 'blockedBy' doesn't exist on type 'Issue'" }];
  const data = {
    viewer: { login: "maintainer" },
    repository: { nameWithOwner: "acme/shop", n1: { number: 1 } },
  };
  const { repo, calls } = await scripted(({ body }) => [
    200,
    body.includes("blockedBy") ? { errors } : { data },
  ]);
  expect(await Promise.all([repo.readBlockers([1]), repo.readBlockers([1])])).toEqual([{ 1: [] }, { 1: [] }]);
  calls.length = 0;
  await repo.readBlockers([1]);
  await expect(repo.addBlocker(1, "2")).rejects.toThrow(Refused);
  expect(calls).toHaveLength(1);
});

describe("rate limits", () => {
  const now = Date.parse("2026-01-01T00:00:00Z");
  const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(now / 1000 + 600) };
  const behind = { ...spent, date: new Date(now - 30_000).toUTCString() };

  it.each([
    ["a spent quota", 600, [403, { message: "API rate limit exceeded" }, spent]],
    ["a spent quota, by a clock that differs", 630, [403, { message: "API rate limit exceeded" }, behind]],
    ["GraphQL's 200", 600, [200, { errors: [{ type: "RATE_LIMITED", message: "Exceeded" }] }, spent]],
    ["retry-after", 42, [429, {}, { "retry-after": "42" }]],
    ["a secondary limit with no time", 60, [403, { message: "You have exceeded a secondary rate limit" }]],
  ])("makes no call after %s for %i s", async (_name, seconds, answer) => {
    vi.useFakeTimers({ toFake: ["Date"], now });
    const { repo, calls } = await scripted(() => answer);
    const retryAt = new Date(now + seconds * 1000).toISOString();
    expect(await failure(repo.recentIssues())).toMatchObject({ name: "Unavailable", retryAt });
    expect(await failure(repo.recentIssues())).toMatchObject({ retryAt });
    expect(calls).toHaveLength(1);
    vi.setSystemTime(retryAt);
    await failure(repo.recentIssues());
    expect(calls).toHaveLength(2);
  });
});

describe("pacing", () => {
  it("sends writes a second apart, also after a failure", async () => {
    vi.useFakeTimers({ now: 0 });
    const pace = createPacer();
    const failed = failure(pace(() => Promise.reject(new Error("No"))));
    const writes = Array.from({ length: 79 }, () => pace(async () => Date.now()));
    await vi.runAllTimersAsync();
    expect((await failed).message).toBe("No");
    expect(await Promise.all(writes)).toEqual(writes.map((_, n) => (n + 1) * 1000));
  });
});

it("forgets the least recently used ETag first", () => {
  const cache = new EtagCache(25_000);
  const reply = { headers: new Headers({ etag: "e" }), text: "x".repeat(10_000) };
  cache.keep("a", reply);
  cache.keep("b", reply);
  cache.get("a");
  cache.keep("c", reply);
  expect(["a", "b", "c"].filter((url) => cache.get(url))).toEqual(["a", "c"]);
});

it("opens a plain pull request where the plan has no drafts", async () => {
  const { repo, calls } = await scripted(({ body }) =>
    JSON.parse(body).draft
      ? [422, { message: "Draft pull requests are not supported in this repository." }]
      : [201, { number: 4 }],
  );
  expect(await repo.openPull({ head: "agent001/1", base: "main", title: "A", body: "", draft: true })).toBe(
    4,
  );
  expect(calls).toHaveLength(2);
});

it.each([
  ["unknown", Unavailable],
  ["dirty", Refused],
])("tells a merge that came too soon from one that cannot be made (%s)", async (mergeable_state, kind) => {
  const { repo } = await scripted(({ line }) =>
    line.startsWith("PUT")
      ? [405, { message: "Pull Request is not mergeable" }]
      : [200, { state: "open", mergeable_state }],
  );
  await expect(repo.merge(4, { sha: "a".repeat(40), method: "squash" })).rejects.toThrow(kind);
});
