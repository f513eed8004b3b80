import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Refused, Unavailable } from "@checkweigh/engine";
import { expect, it, onTestFinished } from "vitest";
import { Project } from "../testing/project";

it("serves twenty items in two processes from a few fetches", async () => {
  const project = new Project();
  const heads = [1, 2, 3, 4].map((n) => project.commit(`work${n}`, project.base, { n: `${n}` }));
  const processes = [project.repo, project.open()];
  const found = await Promise.all(
    Array.from({ length: 20 }, async (_, n) => {
      const start = { base: heads[n % 4], mergeParent: null, carry: null };
      const { path } = await processes[n < 10 ? 0 : 1].checkout(`issue-${n}`, start);
      return Number(readFileSync(join(path, "n"), "utf8"));
    }),
  );
  expect(found).toEqual(found.map((_, n) => (n % 4) + 1));
  const fetches = project.remoteCalls;
  expect(fetches).toBeLessThanOrEqual(8);
  await project.open().compare(heads[0], heads[1]);
  expect(project.remoteCalls).toBe(fetches);
});

it("fails only the caller whose commit does not exist", async () => {
  const project = new Project();
  const [bad, good] = await Promise.allSettled([
    project.repo.compare(project.base, "1".repeat(40)),
    project.repo.compare(project.base, project.base),
  ]);
  expect(bad.reason).toBeInstanceOf(Unavailable);
  expect(good.value).toMatchObject({ ahead: 0 });
  await expect(project.repo.compare(project.base, "--help")).rejects.toThrow(Refused);
});

it("sends the credential as a header, and keeps it out of errors and files", async () => {
  const project = new Project();
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(500, { "content-type": "text/plain" }).end(`No: ${request.headers.authorization}`);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const remote = {
    url: `http://127.0.0.1:${server.address().port}/shop.git`,
    authorization: "Basic c2VjcmV0",
  };
  const repo = project.workspace().repo("acme/shop", async () => remote);
  const error = await repo.compare(project.base, project.base).catch((caught) => caught);
  expect(error).toBeInstanceOf(Unavailable);
  expect(seen).toEqual([remote.authorization]);
  expect(error.message).toContain("No: Basic ***");
  expect(readFileSync(join(project.root, "acme/shop/mirror.git/config"), "utf8")).not.toContain("c2VjcmV0");
});
