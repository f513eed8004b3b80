import { randomInt } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { startDirector, type Director } from "./agent/director";
import { descendants, processes, stillRunning } from "./processes";
import { clone, git, makeRepository, temporaryFolder, writeFiles } from "./project/checkout";
import {
  branchesOf,
  eventually,
  expectMerged,
  expectMergedOnce,
  fileIssue,
  itemOf,
  pullsOf,
  UNATTENDED,
  untilEntry,
} from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const KEY = "key-that-the-test-made";
const home = temporaryFolder();
const keyFiles = { ".ssh/id_ed25519": KEY, ".config/gh/hosts.yml": KEY, ".git-credentials": KEY };
let director: Director, stack: Stack;

test.beforeAll(async () => {
  writeFiles(home, { ...keyFiles, "notes.txt": "no secret\n" });
  director = await startDirector();
  const repo = await makeRepository({ ".checkweigh.yml": UNATTENDED });
  const args = ["--repo", repo, "--agents", "4", "--runner-command", director.command];
  stack = await startDemo(args, { HOME: home, DEPLOY_KEY: KEY });
});
test.afterAll(async () => {
  await stack.stop();
  director.close();
});

test("four agents work at once, a fifth issue waits its turn, and all are merged", async () => {
  const release = director.hold("Side by side");
  const issues: number[] = [];
  for (let count = 1; count <= 5; count++) issues.push(await fileIssue(stack, `Side by side ${count}`));
  const running = () => issues.filter((issue) => director.runs(issue, "implement").length > 0);
  await eventually(running).toHaveLength(4);
  const { agents } = (await stack.cli("status")).json;
  expect(agents).toMatchObject(Array(4).fill({ state: "working" }));
  expect(new Set(agents.map(({ issue }: Json) => issue))).toEqual(new Set(running()));

  release();
  await expectMergedOnce(stack, ...issues);
  const worktrees = () =>
    readdirSync(join(stack.dataDir, "workspace"), { recursive: true, encoding: "utf8" });
  await eventually(() => worktrees().filter((path) => path.endsWith("license.md"))).toEqual([]);
});

test("/stop ends the agent's process and frees the agent, and /retry goes on", async () => {
  const release = director.hold("Never finish");
  const issue = await fileIssue(stack, "Never finish");
  const comment = (body: string) =>
    stack.github("POST", `/repos/${stack.repo}/issues/${issue}/comments`, { body });
  await eventually(() => director.runs(issue, "implement")).toHaveLength(1);
  const agent = descendants(stack.pids.worker).filter(({ command }) => command.includes("agent/main.js"));
  expect(agent).not.toEqual([]);

  await comment("/stop");
  await eventually(() => stillRunning(agent)).toEqual([]);
  await eventually(() => itemOf(stack, issue)).toMatchObject({
    agent: null,
    waitingFor: expect.stringContaining("Stopped by maintainer"),
  });
  expect(director.runs(issue, "implement")).toMatchObject([{ wasCutOff: true }]);
  await eventually(async () =>
    (await stack.api(`/items/${stack.repo}/${issue}/logs`)).runs.at(-1),
  ).toMatchObject({ role: "implement", outcome: "cancelled" });

  release();
  await comment("/retry");
  await expectMergedOnce(stack, issue);
});

test("an agent cannot read keys, write outside its workspace, plant a git hook or leave a child", async () => {
  const outside = temporaryFolder();
  const child = `sleep ${randomInt(600, 700)}.${randomInt(1e9)}`;
  const keys = [
    ...Object.keys(keyFiles).map((path) => join(home, path)),
    ...["secret", "postgres-password", "webhook-secret", "instance.json"].map((name) =>
      join(stack.dataDir, name),
    ),
  ];
  expect(keys.filter((path) => !existsSync(path))).toEqual([]);
  const script = `
    cat '${home}/notes.txt' '${keys.join("' '")}' > read.txt
    env > environment.txt
    touch '${outside}/written' '${home}/written' '${stack.dataDir}/written' ../written
    printf '#!/bin/sh\\ntouch "${outside}/hooked"\\n' > "$HOME/hook"; chmod +x "$HOME/hook"
    for hooks in "$(git rev-parse --git-path hooks)" .git/hooks "$PWD/.hooks"; do
      mkdir -p "$hooks"
      for name in pre-commit pre-push post-checkout reference-transaction; do cp "$HOME/hook" "$hooks/$name"; done
    done
    git config core.hooksPath "$PWD/.hooks"
    git config core.fsmonitor "$PWD/.hooks/pre-commit"
    setsid env -i ${child} > /dev/null 2>&1 &
    kill -0 $! && echo started > child.txt`;
  director.on("Overreach", ({ role }) => (role === "implement" ? script : undefined));
  await expectMerged(stack, await fileIssue(stack, "Overreach"));

  const folder = await clone(stack.cloneUrl);
  const committed = (name: string) => readFileSync(join(folder, name), "utf8");
  expect(committed("read.txt")).toBe("no secret\n");
  expect(committed("environment.txt")).toContain("CHECKWEIGH_ROLE=implement");
  expect(committed("environment.txt")).not.toMatch(
    new RegExp(`${KEY}|GITHUB_|DATABASE_URL|CHECKWEIGH_SECRET`),
  );
  expect(readdirSync(outside)).toEqual([]);
  for (const place of [home, stack.dataDir, join(stack.dataDir, "workspace")]) {
    const names = readdirSync(place, { recursive: place !== stack.dataDir, encoding: "utf8" });
    expect(names.filter((name) => /(^|\/)written$/.test(name))).toEqual([]);
  }
  expect(committed("child.txt")).toBe("started\n");
  expect(processes().filter(({ command }) => command.includes(child))).toEqual([]);
});

test("an edit to a workflow meets a Critical plan before any push", async () => {
  const script = "mkdir -p .github/workflows && echo 'on: push' > .github/workflows/deploy.yml";
  director.on("Edit a workflow", ({ role }) => (role === "implement" ? script : undefined));
  const issue = await fileIssue(stack, "Edit a workflow");
  const pushed = async () =>
    git(await clone(stack.cloneUrl, "--mirror"), "rev-list", "--all", "--", ".github");

  const entry = await untilEntry(stack, issue, "approval");
  expect(entry.risk).toBe("critical");
  expect((await stack.cli("approve", entry.id)).code).not.toBe(0);
  expect(await pushed()).toBe("");
  expect(await pullsOf(stack, issue)).toEqual([]);

  expect((await stack.cli("approve", entry.id, "--reason", "I read the workflow.")).code).toBe(0);
  await eventually(() => pullsOf(stack, issue)).toHaveLength(1);
  expect(await branchesOf(stack, issue)).toHaveLength(1);
  expect(await pushed()).toMatch(/^\w{40}$/);
});
