import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createWorld, REPO } from "../scenarios/world/world";
import { check } from "./checker/check";
import { mirrorOf } from "./forge";

const IDENTITY = ["-c", "user.name=Planter", "-c", "user.email=planter@example.com"];

it("the soak's checker passes an honest merge, and names the law that each planted one breaks", async () => {
  const world = await createWorld({ policy: { tests: ["test -f README.md"] } });
  const issue = await world.file();
  await world.settle();
  await world.answer(issue, "approve");
  const honest = [];
  for await (const line of world.store.exportLog()) honest.push(line);
  const git = (cwd, ...args) =>
    execFileSync("git", [...IDENTITY, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const mirror = join(world.dir, "mirror.git");
  await mirrorOf(world.sim, REPO, mirror);
  const merge = git(mirror, "rev-parse", "HEAD");

  /** `editLog` gives the lines that stand in for each one, and `plant` the commit that the default branch is to be at. */
  async function breaches({ editLog = (line) => [line], plant = () => merge }) {
    const file = join(mkdtempSync(join(world.dir, "log-")), "log.jsonl");
    const lines = honest.flatMap((text) => editLog(JSON.parse(text)));
    writeFileSync(file, lines.map((line) => JSON.stringify(line)).join("\n"));
    git(mirror, "update-ref", "HEAD", plant());
    const findings = await check(file, { [REPO]: mirror });
    expect(findings.length).toBeGreaterThan(0);
    return findings.flatMap((finding) => finding.breaches.map((breach) => breach.join(": ")));
  }
  const instead = (type, replace) => ({
    editLog: (line) => (line.event?.type === type ? replace(line) : [line]),
  });
  const withText = (from, to) => ({
    editLog(line) {
      const swap = (text) => text.replaceAll(from, to);
      if (line.kind !== "blob") return [JSON.parse(swap(JSON.stringify(line)))];
      return [{ ...line, base64: btoa(swap(atob(line.base64))) }];
    },
  });
  const commit = (tree, parent, subject) =>
    git(mirror, "commit-tree", `${tree}^{tree}`, "-p", parent, "-m", subject);

  expect(await breaches({})).toEqual([]);
  expect(await breaches(instead("step.approved", () => []))).toEqual(["no-means-no: nobody approved it"]);
  expect(await breaches(withText('"passed":true', '"passed":false'))).toEqual([
    expect.stringMatching(/^one-tree: \w+ was pushed with no passing tests$/),
  ]);
  expect(await breaches(withText('"status":"passed"', '"status":"pending"'))).toEqual([
    expect.stringMatching(/^only-what-was-seen: its checks had not passed/),
  ]);
  expect(
    await breaches(instead("step.approved", (line) => [line, { ...line, event: { type: "item.parked" } }])),
  ).toEqual([`no-means-no: issue:${REPO}:${issue} was stopped`]);
  expect(await breaches({ plant: () => commit(`${merge}~`, `${merge}~`, "Another tree (#2)") })).toEqual([
    expect.stringMatching(/^one-tree: it is not \w+ merged into its parent$/),
    "one-tree: it changes other lines than the plan showed",
  ]);
  expect(await breaches({ plant: () => commit(merge, merge, "From nowhere (#9)") })).toEqual([
    "nothing-is-silent: no step in the log sent it",
  ]);
  expect(await breaches({ plant: () => `${merge}~` })).toEqual([
    "only-what-was-seen: it is called merged, and is not in git",
  ]);
  expect(await breaches(instead("item.finished", () => []))).toContain(
    "no-item-stops-another: it is unfinished, though its own runs did not fail",
  );
});

it("the soak's checker imports nothing but Node.js and its own files", () => {
  const folder = join(import.meta.dirname, "checker");
  const sources = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const imported = sources.flatMap((text) => [...text.matchAll(/from "(.+)"/g)].map(([, name]) => name));

  expect(imported.length).toBeGreaterThan(0);
  expect(imported.filter((name) => !/^(node:|\.\/)/.test(name))).toEqual([]);
});
