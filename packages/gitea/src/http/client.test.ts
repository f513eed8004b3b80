import { once } from "node:events";
import { createServer } from "node:http";
import { Unavailable } from "@checkweigh/engine";
import { expect, it, onTestFinished } from "vitest";
import { createGitea } from "../gitea";

/** What a proxy before Gitea may do to every call. */
async function behind(answer) {
  const calls = [];
  const server = createServer((request, response) => {
    calls.push(request.method);
    answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { calls, repo: createGitea({ url, token: () => "secret", writers: () => [] }).repo("acme/shop") };
}

it.each([
  ["drops the connection", (response) => response.destroy()],
  ["answers 502", (response) => response.writeHead(502).end()],
  ["answers with a page", (response) => response.end("<html>Sign in</html>")],
  ["answers with other JSON", (response) => response.end("{}")],
  ["redirects", (response) => response.writeHead(302, { location: "/sign-in" }).end()],
])("sends a write once, and does not take it for done, when a proxy %s", async (_, answer) => {
  const { repo, calls } = await behind(answer);
  await expect(repo.comment(1, "Hello")).rejects.toThrow(Unavailable);
  await expect(repo.deleteComment("comment-1", "issue")).rejects.toThrow(Unavailable);
  expect(calls.filter((method) => method !== "GET")).toEqual(["POST", "DELETE"]);
});

it("tries a read again, but not through a rate limit", async () => {
  const down = await behind((response) => response.writeHead(503).end());
  await expect(down.repo.readPullBody(1)).rejects.toThrow(Unavailable);
  const limited = await behind((response) => response.writeHead(429, { "retry-after": "30" }).end());
  await expect(limited.repo.readPullBody(1)).rejects.toMatchObject({
    retryAt: expect.any(String),
    isGuess: false,
  });
  expect([down.calls.length, limited.calls.length]).toEqual([2, 1]);
});
