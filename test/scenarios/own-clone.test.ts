import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { issueId } from "@checkweigh/domain";
import { Command } from "commander";
import { expect, it, onTestFinished, vi } from "vitest";
import { registerClientCommands } from "../../apps/cli/src/client";
import { clone, git, writeFiles } from "../e2e/project/checkout";
import { createV1 } from "../../packages/api/src/v1";
import { pullOf, pushTo } from "./world/reviewing";
import { createWorld, REPO, type World } from "./world/world";

const ADMIN = { kind: "person", name: "maintainer", role: "admin" } as const;

/** A person's clone, and the CLI run from a folder inside it against the world's API. */
async function cloneOf({ store, operations, sim }: World) {
  const v1 = createV1({ store, operations, authenticate: async () => ADMIN });
  const server = createServer(async (request, response) => {
    const { method, headers, url } = request;
    const body = method === "GET" ? null : Readable.toWeb(request);
    const reply = await v1(new Request(`http://127.0.0.1${url}`, { method, headers, body, duplex: "half" }));
    response.writeHead(reply.status).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const folder = await clone(
    sim.cloneUrl(REPO),
    "--config=user.name=maintainer",
    "--config=user.email=m@example.com",
  );
  const before = process.cwd();
  mkdirSync(join(folder, "inside"));
  process.chdir(join(folder, "inside"));
  vi.stubEnv("CHECKWEIGH_URL", `http://127.0.0.1:${server.address().port}`).stubEnv(
    "CHECKWEIGH_TOKEN",
    "token",
  );
  onTestFinished(() => {
    process.chdir(before);
    process.exitCode = undefined;
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });

  async function cli(...args: string[]) {
    let printed = "";
    const spy = vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((printed += text)));
    const program = new Command().exitOverride();
    registerClientCommands(program);
    await program.parseAsync([...args, "--json"], { from: "user" }).finally(() => spy.mockRestore());
    return JSON.parse(printed);
  }
  return { folder, cli, read: (path: string) => readFileSync(join(folder, path), "utf8") };
}

it("stop and pop give a person the running agent's edits; land warns of untracked files and switches back", async () => {
  let popped;
  const world = await createWorld({
    defaultBranch: "trunk",
    policy: { tests: ["true"] },
    async agent({ role, issue, write }) {
      if (role !== "implement") return;
      write("half.txt", "half done\n");
      await world.operations.answer(ADMIN, { id: issueId(REPO, issue), verb: "stop" });
      popped = cli("pop", String(issue));
      await world.driver.wakeDuringRun(issueId(REPO, issue));
    },
  });
  const { folder, cli, read } = await cloneOf(world);
  const issue = await world.file();
  await world.settle();
  // The branch is made once the issue has been taken.
  await expect.poll(() => world.settle().then(world.branches), { timeout: 30_000 }).toHaveLength(2);
  expect(await popped).toMatchObject({ issue, edits: { status: "staged" } });
  expect(read("half.txt")).toBe("half done\n");

  await git(folder, "commit", "--message=Finish it");
  writeFiles(folder, { "forgotten.txt": "mine\n", ".git/info/exclude": "*.log\n", "run.log": "" });
  expect(await cli("land")).toEqual({
    ...{ repo: REPO, issue, isHandedIn: true },
    findings: expect.arrayContaining([
      { code: "untrackedFiles", risk: "low", message: expect.stringContaining("left out: forgotten.txt. ") },
    ]),
  });
  expect(await git(folder, "branch", "--show-current")).toBe("trunk");
  await world.settle();
  expect((await pullOf(world, issue)).body).toContain("The configured tests were not run");
  expect(await world.comments(issue)).toEqual([]);
});

it("pop gives an unpushed merge as a merge, with markers where the branch has since moved", async () => {
  const world = await createWorld({
    files: { "list.txt": "none\n" },
    agent({ role, count, write }) {
      if (role !== "implement") return undefined;
      write("list.txt", count === 1 ? "ours\n" : "ours and theirs\n");
      return count === 2 ? { question: "In this order?" } : undefined;
    },
  });
  const { folder, cli, read } = await cloneOf(world);
  const issue = await world.file();
  await world.settle();
  const theirs = world.sim.commit(REPO, { files: { "list.txt": "theirs\n" } });
  await world.settle();

  await pushTo(world, issue, { "list.txt": "a colleague's\n" });
  expect(await cli("pop", String(issue))).toMatchObject({ edits: { status: "conflicts" } });
  expect(read("list.txt")).toMatch(/<{7}[^]*a colleague's[^]*ours and theirs/);
  expect(await git(folder, "rev-parse", "MERGE_HEAD")).toBe(theirs);
});
