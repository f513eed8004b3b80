import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { createAuth } from "./auth";
import { unpaced } from "./pacer";
import { RepoClient } from "./repo-client";
import { Transport } from "./transport";

const ORG = "octokit-fixture-org";

/** A client whose server gives the replies that Octokit recorded from GitHub (@octokit/fixtures, MIT). */
async function replaying(scenario: string): Promise<RepoClient> {
  const recorded = createRequire(import.meta.url)(
    `@octokit/fixtures/scenarios/api.github.com/${scenario}/normalized-fixture.json`,
  );
  // GitHub answers for a repository by its id too.
  const bare = (path) => path.replace(/^\/repos\/[^/]+\/[^/]+\/|^\/repositories\/\d+\//, "");
  const server = createServer(({ method, url }, response) => {
    const found = recorded.findLast(
      (one) => one.method === method.toLowerCase() && bare(one.path) === bare(url),
    );
    const { link, location } = found?.headers ?? {};
    response.writeHead(found?.status ?? 418, { ...(link && { link }), ...(location && { location }) });
    response.end(JSON.stringify(found?.response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const transport = new Transport(`http://127.0.0.1:${server.address().port}`);
  const name = `${ORG}/${scenario}`;
  return new RepoClient(name, transport, createAuth({ kind: "token", token: "t" }, transport)(name), unpaced);
}

it("follows GitHub's own redirect for a renamed repository", async () => {
  const client = await replaying("rename-repository");
  expect((await client.summary()).full_name).toBe(`${ORG}/rename-repository-newname`);
});

it("reads every one of GitHub's own pages", async () => {
  const client = await replaying("paginate-issues");
  const issues = await client.list("/issues?per_page=3", z.object({ number: z.number() }));
  expect(issues.map(({ number }) => number)).toEqual([13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
});

it("names the field of GitHub's own validation error", async () => {
  const client = await replaying("errors");
  await expect(client.write("POST", "/labels", {}, z.object({}))).rejects.toThrow("color is invalid");
});
