// Usage: npm run build && npx tsx e2e/shipping/record-database.ts
// Runs the real stack, and keeps its database and states as a fixture, named for the newest migration.
// Record one with each release that changes the format. Never record an old one again: they stand for users' data.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { statesOf } from "../../packages/store/test/states.js";
import { createStore } from "../../packages/store/src/index";
import { findPostgres } from "../../packages/supervisor/src/index";
import { makeRepository } from "../project/checkout";
import { fileIssue, itemOf } from "../project/issues";
import { startDemo, type Json } from "../stack";
import { checkout, succeed } from "./programs";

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

async function until(read: () => Promise<Json>): Promise<Json> {
  for (let tries = 0; tries < 600; tries++, await sleep(500)) {
    const found = await read();
    if (found) return found;
  }
  throw new Error(`The stack did not get there.\n${stack.logs()}`);
}
const approvalOf = (issue: number) =>
  until(async () => (await stack.api("/inbox")).entries.find((entry: Json) => entry.issue === issue));

try {
  const merged = await fileIssue(stack, "Add a total");
  await stack.cli("approve", (await approvalOf(merged)).id);
  await until(async () => (await itemOf(stack, merged))?.outcome);
  await approvalOf(await fileIssue(stack, "Add tax"));

  const { databaseUrl, secret } = JSON.parse(readFileSync(join(stack.dataDir, "instance.json"), "utf8"));
  const options = [
    "--inserts",
    "--no-owner",
    "--no-privileges",
    ...LEFT_EMPTY.map((name) => `--exclude-table-data=${name}`),
  ];
  const dump = await succeed([join(await findPostgres(), "pg_dump"), ...options, databaseUrl], {});
  // Less comments, psql's own commands and settings that an older Postgres lacks.
  const sql = dump.replace(/^(--.*|\\(un)?restrict .*|SET \w+_timeout = 0;|)\n/gm, "");
  const leak = [checkout, `${tmpdir()}/`, `${homedir()}/`, secret].find((text) => sql.includes(text));
  if (leak) throw new Error(`The dump holds ${leak}, which belongs to this machine.`);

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
