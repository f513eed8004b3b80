import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { startDirector, type Director } from "./agent/director";
import { makeRepository } from "./project/checkout";
import { expectMergedOnce, fileIssue, UNATTENDED, untilEntry } from "./project/issues";
import { transcriptOf } from "./project/runs";
import { startDemo, test, type Stack } from "./stack";

const NODE = `'${process.execPath}'`;
const REACH = `${NODE} '${fileURLToPath(new URL("agent/reach.js", import.meta.url))}'`;
const LIMITS = { failures: 2, memoryMb: 300, processes: 40, workspaceMb: 20 };

/** Each takes a little more than its limit, and ends by itself if nothing stops it. */
const GLUTTONS = [
  {
    title: "Eats memory",
    script: `${NODE} -e 'globalThis.kept = Buffer.alloc(350e6, 1); setTimeout(() => {}, 60e3)'`,
    cause: "more than 300 MB of memory (limits.memoryMb)",
  },
  {
    title: "Forks",
    script: "for n in $(seq 60); do sleep 60 & done; wait",
    cause: "more than 40 processes (limits.processes)",
  },
  {
    title: "Fills the disk",
    script: "head -c 30000000 /dev/urandom > big.bin; sleep 60",
    cause: "more than 20 MB of files (limits.workspaceMb)",
  },
];

async function serve() {
  const served = { hits: 0 };
  const server = createServer((_, response) => response.end(String((served.hits += 1))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, hits: () => served.hits, close: () => server.close().closeAllConnections() };
}

let director: Director, stack: Stack;
let allowed: Awaited<ReturnType<typeof serve>>, other: typeof allowed;

test.skip(process.platform !== "linux", "Sealing and limits need Linux.");
test.beforeAll(async () => {
  [director, allowed, other] = await Promise.all([startDirector(), serve(), serve()]);
  const hosts = [director.host, allowed.host];
  const policy = `network: ${JSON.stringify({ allow: hosts })}\nlimits: ${JSON.stringify(LIMITS)}\n`;
  const repo = await makeRepository({ ".checkweigh.yml": UNATTENDED + policy });
  stack = await startDemo(
    ["--repo", repo, "--agents", "4", "--runner-command", `${director.command} plain`],
    {
      CHECKWEIGH_PRIVATE_HOSTS: hosts.join(","),
    },
  );
});
test.afterAll(async () => {
  await stack.stop();
  for (const server of [director, allowed, other]) server.close();
});

test("a sealed agent reaches the allowed server, and not another, the dashboard or Temporal", async () => {
  const refused = [
    other.host,
    new URL(stack.dashboardUrl).host,
    new URL(stack.temporalUiUrl).host,
    `127.0.0.1:${readFileSync(join(stack.dataDir, "ports/temporal"), "utf8")}`,
  ];
  const script = `${REACH} ${allowed.host} ${refused.join(" ")}; exit 1`;
  director.on("Reaches out", ({ role }) => (role === "implement" ? script : undefined));
  const issue = await fileIssue(stack, "Reaches out");
  const { summary } = await untilEntry(stack, issue, "stuck");

  const entries = await transcriptOf(stack, issue, 2);
  const lines = entries.flatMap(({ text }) => text.split("\n"));
  expect(lines).toContain(`${allowed.host} 200 200 ECONNREFUSED`);
  for (const host of refused) {
    expect(lines).toContain(`${host} 403 403 ECONNREFUSED`);
    expect(entries).toContainEqual(
      expect.objectContaining({ kind: "notice", text: expect.stringContaining(host) }),
    );
  }
  expect(summary).toContain(`The sandbox refused it ${refused.join(", ")}`);
  expect([allowed.hits(), other.hits()]).toEqual([LIMITS.failures, 0]);
});

test("agents that pass a limit end alone and are told why, while their neighbour merges", async () => {
  const release = director.hold("Behaves");
  const neighbour = await fileIssue(stack, "Behaves");
  await expect.poll(() => director.runs(neighbour, "implement")).toHaveLength(1);

  await Promise.all(
    GLUTTONS.map(async ({ title, script, cause }) => {
      director.on(title, ({ role }) => (role === "implement" ? script : undefined));
      const issue = await fileIssue(stack, title);
      expect((await untilEntry(stack, issue, "stuck")).summary).toContain(cause);
      const prompts = director.runs(issue, "implement").map(({ prompt }) => prompt.includes(cause));
      expect(prompts).toEqual([false, true]);
    }),
  );

  release();
  await expectMergedOnce(stack, neighbour);
  expect(director.runs(neighbour, "implement")).toMatchObject([{ wasCutOff: false }]);
});
