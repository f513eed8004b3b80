import { rmSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { startDirector, USUAL_WORK, type Director } from "./agent/director";
import { crash } from "./processes";
import { clone, git, makeRepository } from "./project/checkout";
import { eventually, expectMergedOnce, fileIssue, UNATTENDED } from "./project/issues";
import { startDemo, test, type Stack } from "./stack";

let director: Director, stack: Stack;

test.beforeAll(async () => {
  director = await startDirector();
  const repo = await makeRepository({ ".checkweigh.yml": UNATTENDED });
  stack = await startDemo(["--repo", repo, "--runner-command", director.command]);
});
test.afterAll(async () => {
  await stack.stop();
  director.close();
});

/** The blow falls while an agent runs on one issue and another has just been filed. Returns that agent's runs. */
async function survive(name: string, blow: () => Promise<void>) {
  const release = director.hold(`Running when ${name}`);
  const running = await fileIssue(stack, `Running when ${name}`);
  await eventually(() => director.runs(running, "implement")).toHaveLength(1);
  const filed = await fileIssue(stack, `Filed when ${name}`);
  await blow();
  release();

  await expectMergedOnce(stack, running, filed);
  expect((await stack.cli("inbox")).json).toEqual([]);
  return director.runs(running, "implement");
}

test("the worker is killed: its agent ends with it, and is run again", async () => {
  const runs = await survive("the worker dies", () => crash(stack, "worker"));
  expect(runs).toMatchObject([{ wasCutOff: true }, { wasCutOff: false }]);
});

test("the worker is killed: the next run builds on what its agent had written", async () => {
  director.holdMidway("Half done", `echo half > half.txt; ${USUAL_WORK}`);
  const issue = await fileIssue(stack, "Half done");
  await eventually(() => director.runs(issue, "midway")).toHaveLength(1);
  await crash(stack, "worker");

  await expectMergedOnce(stack, issue);
  expect(await git(await clone(stack.cloneUrl), "show", "HEAD:half.txt")).toBe("half");
  expect(director.runs(issue, "midway")).toMatchObject([{ wasCutOff: true }]);
  expect(director.runs(issue, "implement")[1].prompt).toContain("Its edits were recovered");
});

for (const service of ["web", "postgres", "temporal"] as const) {
  test(`${service} is killed: the run that is under way is kept`, async () => {
    expect(await survive(`${service} dies`, () => crash(stack, service))).toHaveLength(1);
  });
}

test("Temporal's state is erased", async () => {
  await survive("Temporal forgets", async () => {
    const folder = join(stack.dataDir, "temporal");
    process.kill(stack.pids.temporal, "SIGSTOP");
    expect(readdirSync(folder)).toContain("temporal.db");
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    await crash(stack, "temporal");
  });
});
