import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { result, startDirector, type Director } from "./agent/director";
import { whileStopped } from "./processes";
import { clone, git, makeRepository } from "./project/checkout";
import { eventually, expectMergedOnce, fileIssue, itemOf, UNATTENDED } from "./project/issues";
import { reportsOf } from "./project/runs";
import { startDemo, test, type Json, type Stack } from "./stack";

const SLEEP_MS = 120_000;
/** Past the time after which a run is given up, and the time that the web app gives a worker to speak up. */
const AFTERMATH_MS = 35_000;
const USAGE = { usd: 0.25, tokens: 1000 };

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

test("runs outlast a stop of every process for two minutes: one merges, and a stop reaches the other", async () => {
  test.slow();
  const work = 'echo "Done for $CHECKWEIGH_ISSUE" >> issue-$CHECKWEIGH_ISSUE.txt';
  const release = director.holdMidway("Goes on", work, result({ usage: USAGE }));
  director.holdMidway("Is stopped", work);
  const [goesOn, stopped] = [await fileIssue(stack, "Goes on"), await fileIssue(stack, "Is stopped")];
  for (const issue of [goesOn, stopped])
    await eventually(() => director.runs(issue, "midway")).toHaveLength(1);

  await whileStopped(stack, async (all) => {
    expect(all.map(({ pid }) => pid)).toEqual(expect.arrayContaining(Object.values(stack.pids)));
    expect(all.some(({ command }) => command.includes("agent/main.js"))).toBe(true);
    await sleep(SLEEP_MS);
  });
  await sleep(AFTERMATH_MS);
  expect(director.runs(stopped, "midway")).toMatchObject([{ wasCutOff: false }]);

  expect((await stack.cli("stop", `${stack.repo}#${stopped}`)).code).toBe(0);
  await eventually(() => director.runs(stopped, "midway")).toMatchObject([{ wasCutOff: true }]);
  const folder = await clone(stack.cloneUrl);
  await eventually(() => itemOf(stack, stopped)).toMatchObject({ waitingFor: "Stopped by admin.", usd: 0 });
  expect((await stack.cliIn(folder, "pop", String(stopped))).json).toMatchObject({
    edits: { status: "staged" },
  });
  expect(await git(folder, "diff", "--cached", "--name-only")).toBe(`issue-${stopped}.txt`);

  release();
  await expectMergedOnce(stack, goesOn);
  expect(director.runs(goesOn, "implement")).toHaveLength(1);
  expect(await reportsOf(stack, goesOn)).toMatchObject([{ failure: null }, { failure: null }]);
  expect(await itemOf(stack, goesOn)).toMatchObject(USAGE);

  const { events } = await stack.api("/events?limit=1000");
  expect(events.filter(({ type }: Json) => type === "alarm.raised")).toEqual([]);
  expect((await stack.cli("inbox")).json).toEqual([]);
  expect(await (await fetch(`${stack.dashboardUrl}/api/health`)).json()).toEqual({ ok: true });
  expect(readFileSync(join(stack.dataDir, "logs/worker.log"), "utf8")).not.toContain("thread was blocked");
});
