// Usage: npm run build && npx tsx test/e2e/shipping/record-database.ts
// Runs the real stack, and keeps its database and states as a fixture, named for the newest migration.
// Record one with each release that changes the format. Never record an old one again: they stand for users' data.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { statesOf } from "../../../packages/store/test/states.js";
import { createStore } from "../../../packages/store/src/index";
import { makeRepository } from "../project/checkout";
import { fileIssue, itemOf } from "../project/issues";
import { startDemo, type Json } from "../stack";
import { checkout } from "./programs";
import { dumpDatabase, refuseLeaks, until } from "./recording";

// No state is folded from these, and the last four hold a host name or credentials.
const LEFT_EMPTY = [
  "blobs",
  "transcript_lines",
  "poll_cursors",
  "workers",
  "sessions",
  "verifications",
  "api_tokens",
];

const repo = await makeRepository({ ".checkweigh.yml": 'tests: ["true"]\n' });
const agent = 'echo done > "issue-$CHECKWEIGH_ISSUE.txt" 2>/dev/null; true';
const stack = await startDemo(["--repo", repo, "--runner-command", agent]);

const approvalOf = (issue: number) =>
  until(stack, `an approval for #${issue}`, async () =>
    (await stack.api("/inbox")).entries.find((entry: Json) => entry.issue === issue),
  );

try {
  const merged = await fileIssue(stack, "Add a total");
  await stack.cli("approve", (await approvalOf(merged)).id);
  await until(stack, "the merge", async () => (await itemOf(stack, merged))?.outcome);
  await approvalOf(await fileIssue(stack, "Add tax"));

  const { databaseUrl, secret } = JSON.parse(readFileSync(join(stack.dataDir, "instance.json"), "utf8"));
  const sql = await dumpDatabase(databaseUrl, LEFT_EMPTY);
  refuseLeaks("The dump", sql, [secret]);

  const store = createStore({ url: databaseUrl, secret });
  const states = await statesOf(store).finally(() => store.close());
  const newest = readdirSync(join(checkout, "prisma/migrations"))
    .filter((name) => /^\d/.test(name))
    .sort()
    .at(-1);
  const folder = join(checkout, "packages/store/fixtures", newest ?? "");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "dump.sql"), sql);
  writeFileSync(join(folder, "states.json"), `${JSON.stringify(states, null, 1)}\n`);
  console.log(`Recorded ${folder}.`);
} finally {
  await stack.stop();
}
