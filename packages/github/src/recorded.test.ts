import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { createGitHub } from "./github";
import { createAuth } from "./http/auth";
import { unpaced } from "./http/pacer";
import { RepoClient } from "./http/repo-client";
import { Transport } from "./http/transport";
import { readyIssues, updatedIssues } from "./poll/issues";
import { countOtherWriters } from "./reads/people";
import { createGitHubSetup } from "./setup/setup";

const ORG = "octokit-fixture-org";
const credential = { kind: "token", token: "t" };
const require = createRequire(import.meta.url);
const SCENARIOS = join(
  dirname(require.resolve("@octokit/fixtures/package.json")),
  "scenarios/api.github.com",
);

/** The scenarios in which the adapter makes none of the calls. */
const NO_CALL = {
  "branch-protection": "That route is an admin's. Rules are read from the branch and its rulesets.",
  "create-file": "Files are written by git, or as a tree.",
  "create-status": "No status is written, and statuses are read through GraphQL.",
  "get-archive": "Code is fetched by git.",
  "get-content": "Files are read through GraphQL or git.",
  "get-organization": "Nothing is asked of an organization.",
  "get-root": "Routes are not discovered.",
  "git-refs": "Refs are listed by matching-refs, and moved by GraphQL's compare-and-set.",
  "lock-issue": "No issue is locked.",
  "mark-notifications-as-read": "Notifications are not used.",
  "project-cards": "Those are classic projects.",
  "release-assets": "Releases are not used.",
  "release-assets-conflict": "Releases are not used.",
  "search-issues": "Nothing is searched for.",
};

/** GitHub answers for a repository by its id too. Of a query, only the page picks the reply. */
function routeOf(method: string, address: string): string {
  const { pathname, searchParams } = new URL(address, "http://github.test");
  const path = pathname.replace(/^\/repos\/[^/]+\/[^/]+\/|^\/repositories\/\d+\//, "/");
  return `${method.toUpperCase()} ${path} ${searchParams.get("page") ?? 1}`;
}

/**
 * A server that gives the replies that Octokit recorded from GitHub (@octokit/fixtures, MIT), each once and in order.
 * `sent` pairs the body of each request with the recorded one.
 */
async function replaying(scenario: string) {
  const unused = [...require(join(SCENARIOS, scenario, "normalized-fixture.json"))];
  const sent = [];
  const server = createServer(async (request, response) => {
    const route = routeOf(request.method, request.url);
    const index = unused.findIndex(({ method, path }) => routeOf(method, path) === route);
    if (index < 0) return void response.writeHead(418).end(JSON.stringify({ message: `No ${route}` }));
    const [{ status, headers, body, response: reply }] = unused.splice(index, 1);
    sent.push({ ours: JSON.parse((await text(request)) || '""'), recorded: body });
    const { link, location } = headers;
    response.writeHead(status, { ...(link && { link }), ...(location && { location }) });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const apiUrl = `http://127.0.0.1:${server.address().port}`;
  const transport = new Transport(apiUrl);
  const name = `${ORG}/${scenario === "get-repository" ? "hello-world" : scenario}`;
  return {
    ...{ name, sent, unused },
    client: new RepoClient(name, transport, createAuth(credential, transport)(name), unpaced),
    repo: createGitHub({ apiUrl, credential, pacing: false }).repo(name),
    setup: createGitHubSetup(apiUrl),
  };
}

const NEWEST_FIRST = [13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

const REPLAYS = [
  {
    scenario: "add-and-remove-repository-collaborator",
    does: "counts the other writers",
    async run({ client }) {
      expect([await countOtherWriters(client), await countOtherWriters(client)]).toEqual([1, 0]);
    },
  },
  {
    scenario: "add-labels-to-issue",
    does: "files an issue and labels it",
    async run({ repo, sent, unused }) {
      const title = "Issue without a label";
      expect(await repo.createIssue({ title, body: "", labels: [], parent: null })).toBe(1);
      await repo.addLabel(1, "Foo");
      expect(unused).toEqual([]);
      expect(sent[0].ours).toMatchObject(sent[0].recorded);
      expect(sent[1].ours).toEqual({ labels: sent[1].recorded.labels.slice(0, 1) });
    },
  },
  {
    scenario: "errors",
    does: "names the field of a validation error",
    async run({ client }) {
      await expect(client.write("POST", "/labels", {}, z.object({}))).rejects.toThrow("color is invalid");
    },
  },
  {
    scenario: "get-repository",
    does: "finds where git pushes",
    async run({ repo }) {
      expect((await repo.remote()).url).toBe(`https://github.com/${ORG}/hello-world.git`);
    },
  },
  {
    scenario: "labels",
    does: "makes a label",
    async run({ setup, name, sent }) {
      await setup.ensureLabels(credential, name, [{ name: "test-label", color: "663399", description: "" }]);
      expect(sent[0].ours).toMatchObject(sent[0].recorded);
    },
  },
  {
    scenario: "markdown",
    does: "has Markdown rendered",
    async run({ client, sent }) {
      expect(await client.render("### Hello\n\nb597b5d")).toContain('<h3 dir="auto">Hello</h3>');
      expect(sent[0].ours).toEqual({ ...sent[0].recorded, context: client.name });
    },
  },
  {
    scenario: "paginate-issues",
    does: "lists the ready issues of every page",
    async run({ client }) {
      const changes = await readyIssues(client, "route:ready");
      expect(changes).toEqual(NEWEST_FIRST.map((number) => ({ kind: "issue", number, labels: [] })));
    },
  },
  {
    scenario: "paginate-issues",
    does: "polls every page for updates",
    async run({ client }) {
      const entries = [];
      for await (const page of updatedIssues(client, [])) entries.push(...page);
      const at = Date.parse("2017-10-10T16:00:00Z");
      expect(entries).toMatchObject(NEWEST_FIRST.map((number) => ({ at, value: { number } })));
    },
  },
  {
    scenario: "rename-repository",
    does: "follows the redirect of a renamed repository",
    async run({ client }) {
      expect((await client.summary()).full_name).toBe(`${ORG}/rename-repository-newname`);
    },
  },
];

it.each(REPLAYS)("$does, in GitHub's recorded $scenario", async ({ scenario, run }) => {
  await run(await replaying(scenario));
});

it("replays every recorded scenario, or says why it has no call for it", () => {
  const replayed = new Set(REPLAYS.map(({ scenario }) => scenario));
  expect([...replayed, ...Object.keys(NO_CALL)].sort()).toEqual(readdirSync(SCENARIOS).sort());
});
