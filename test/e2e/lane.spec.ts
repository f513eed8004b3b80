import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { clone, git, makeRepository, writeFiles } from "./project/checkout";
import { branchesOf, eventually, fileIssue, itemOf, untilEntry, untilState } from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const SECRET = "a secret for tests";
const received: { body: string; signature: unknown }[] = [];
const receiver = createServer(async (request, response) => {
  received.push({ body: await text(request), signature: request.headers["x-checkweigh-signature-256"] });
  response.end();
});
let stack: Stack, folder: string;

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const repo = await makeRepository({ ".checkweigh.yml": 'tests: ["true"]\ndelivery: train\n' });
  stack = await startDemo(["--repo", repo, "--runner-command", "false", "--agents", "1", "--notify"], {
    CHECKWEIGH_NOTIFY_URL: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`,
    CHECKWEIGH_NOTIFY_SECRET: SECRET,
  });
  expect((await stack.cli("agent", "drain", "agent001")).code).toBe(0);
  folder = await clone(stack.cloneUrl);
});
test.afterAll(async () => {
  await stack.stop();
  receiver.close().closeAllConnections();
});

async function queued(title: string): Promise<number> {
  const issue = await fileIssue(stack, title);
  await eventually(() => stack.api(`/repos/${stack.repo}/queue`)).toMatchObject({ issues: [{ issue }] });
  return issue;
}

test("pop, a commit and land lead to a merge by train, whose approval is announced with a signature", async () => {
  const issue = await queued("Write it by hand");
  expect((await stack.cliIn(folder, "peek")).json).toMatchObject([{ issue, title: "Write it by hand" }]);
  expect((await stack.cliIn(folder, "pop")).json).toMatchObject({ issue, agent: "agent901" });
  expect(await git(folder, "branch", "--show-current")).toBe(`agent901/${issue}`);

  writeFiles(folder, { "by-hand.txt": "Mine\n" });
  await git(folder, "add", ".");
  expect(await stack.cliIn(folder, "land")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("uncommitted"),
  });
  await git(folder, "commit", "--message=Write it");
  writeFiles(folder, { "forgotten.txt": "Mine too\n" });
  expect((await stack.cliIn(folder, "land")).json).toMatchObject({
    isHandedIn: true,
    findings: [
      { code: "untrackedFiles", message: expect.stringContaining("forgotten.txt") },
      { code: "unpushedCommits" },
    ],
  });
  expect(await git(folder, "branch", "--show-current")).toBe("master");
  await git(folder, "clean", "--force");

  await untilState(stack, issue, "landed");
  expect((await stack.cli("train", stack.repo)).json).toEqual({ repo: stack.repo, train: 1 });
  await eventually(() => received).toHaveLength(1);
  const [{ body, signature }] = received;
  expect(signature).toBe(`sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}`);
  const { type, notices } = JSON.parse(body);
  expect([type, notices]).toMatchObject(["needsPerson", [{ kind: "approval", risk: "high", issue: null }]]);
  const train = (await stack.api("/items")).items.find(({ kind }: Json) => kind === "train");
  expect(await itemOf(stack, train.pull)).toMatchObject({ id: train.id });

  expect((await stack.cli("approve", notices[0].id)).code).toBe(0);
  await untilState(stack, issue, "merged");
  await git(folder, "fetch");
  expect(await git(folder, "show", "origin/master:by-hand.txt")).toBe("Mine");

  await git(folder, "switch", `agent901/${issue}`);
  expect((await stack.cliIn(folder, "land")).code).toBe(1);
  expect(await branchesOf(stack, issue)).toEqual([]);
});

test("land with no commits asks for approval, and a pause refuses pop", async () => {
  const issue = await queued("Change nothing");
  await stack.cli("pause");
  expect(await stack.cliIn(folder, "pop")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("paused everything"),
  });
  expect((await stack.api("/repos")).repos).toMatchObject([
    { pausedBecause: expect.stringContaining("paused everything") },
  ]);
  await stack.cli("resume");
  await eventually(() => stack.api(`/repos/${stack.repo}/queue`)).toMatchObject({ issues: [{ issue }] });

  expect(await stack.cliIn(folder, "pop", `other/repo#${issue}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Run pop in a clone of other/repo"),
  });
  await stack.cliIn(folder, "pop", String(issue));
  expect((await stack.cliIn(folder, "land")).json).toMatchObject({
    findings: [{ code: "noCommits", risk: "high" }],
  });
  expect(await untilEntry(stack, issue, "approval")).toMatchObject({ risk: "high" });
});
