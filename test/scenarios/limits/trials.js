// Each trial gives one part of the product far more than it takes, and returns what came of it.
// Usage, once bundled: node trials.mjs NAME FOLDER
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { itemStream, parseBody, parsePolicy, readResult } from "@checkweigh/domain";
import { gitHubAdapter } from "@checkweigh/github";
import { createWorkspace } from "@checkweigh/workspace";
import { createWebhooks } from "../../../apps/web/src/server/webhook";
import { createTrpcHandler } from "../../../packages/api/src/http/trpc-handler";
import { readLines, readText } from "../../../packages/api/src/v1/http/body";
import { failingPart } from "../../../packages/domain/src/words/text/log";
import { planBoarding } from "../../../packages/domain/src/kinds/train/board";
import { readJobLog } from "../../../packages/github/src/reads/job-log";
import { createSite } from "../../../packages/runners/fixtures/site.js";

const MB = 1024 * 1024;
const NOW = "2026-01-02T03:04:05.000Z";
const [name, folder] = process.argv.slice(2);
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

/** A request that names no length and never ends. */
function endless() {
  const body = new ReadableStream({ pull: (stream) => stream.enqueue(Buffer.alloc(MB / 16, "x")) });
  return new Request("http://localhost/", { method: "POST", body, duplex: "half" });
}

async function answerTo(handler) {
  const response = await handler(endless());
  return { status: response.status, ...(await response.json()) };
}

/** Captures what a shell command leaves in the worktree of an empty project. */
async function capture(command) {
  const origin = join(folder, "origin");
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execFileSync("git", args, { cwd: folder, env, stdio: "pipe" }).toString().trim();
  const author = { name: "maintainer", email: "maintainer@example.com" };
  git("init", origin);
  const identity = ["-c", `user.name=${author.name}`, "-c", `user.email=${author.email}`];
  git("-C", origin, ...identity, "commit", "--allow-empty", "-m", "Start");
  const base = git("-C", origin, "rev-parse", "HEAD");
  const worktree = await createWorkspace({ root: join(folder, "root"), author, signingKey: null })
    .repo("acme/shop", async () => ({ url: origin, authorization: "" }))
    .checkout("run", { base, mergeParent: null, carry: null });
  execFileSync("sh", ["-c", command], { cwd: worktree.path });
  return (await worktree.capture()).patch.length;
}

async function runAgent(command) {
  const site = createSite(folder);
  const { status, message } = await site
    .runners({ command }, { sandbox: false })
    .run("agent", site.request());
  return { status, message, kept: site.transcript().length, last: site.entries.at(-1)?.text };
}

const TRIALS = {
  webhook: () =>
    answerTo(
      createWebhooks({}, gitHubAdapter.connect({ GITHUB_API_URL: "http://127.0.0.1:1" }, {}).webhooks).handle,
    ),
  dashboardRequest: () => answerTo(createTrpcHandler({}, console.error)),
  apiRequest: () => readText(endless()),
  importLine: () => readLines(endless()).next(),

  policySize: () => parsePolicy("# note\n".repeat(3_000_000)),
  policyAliases: () =>
    parsePolicy(
      `risk:\n  rules:\n    - &r { merge: low, when: { onlyPaths: [&a a${", *a".repeat(90)}] } }\n${"    - *r\n".repeat(6000)}`,
    ),
  policyDepth: () => parsePolicy(`tests: ${"[".repeat(60_000)}`),
  bodySize: () => parseBody("- [ ] a\n".repeat(3_000_000)),
  bodyDepth: () => parseBody(">".repeat(65_000)),

  patch: () => capture("yes 'A line of generated text.' | head -c 30000000 > big.txt"),
  file: () => capture("dd if=/dev/null of=big.bin bs=1048576 seek=5000 2>/dev/null"),
  addedLines: () => capture("(printf '\\0'; yes '' | head -c 8000000) > lines.bin"),

  transcript: () => runAgent("yes \"$(printf '%0999d' 0)\" | head -c 250000000"),
  result: () => runAgent('dd if=/dev/null of="$CHECKWEIGH_RESULT" bs=1048576 seek=5000 2>/dev/null'),
  async scriptOutput() {
    const site = createSite(folder);
    const command = "head -c 250000000 /dev/zero | tr '\\0' x; echo The end.";
    const { passed, output } = await site.runners({}, { sandbox: false }).script(command, site.request());
    return { passed, length: output.length, end: output.slice(-8) };
  },
  async ciLog() {
    const chunk = Buffer.from("Compiling a module of the shop.\n".repeat(MB / 32));
    const chunks = [...many(600, () => chunk), Buffer.from("Error: the total is wrong.")];
    const server = createServer((_, response) => Readable.from(chunks).pipe(response)).listen(0, "127.0.0.1");
    await once(server, "listening");
    const log = await readJobLog({ locate: async () => `http://127.0.0.1:${server.address().port}` }, "1");
    return { read: log.length, part: failingPart(log, 8000) };
  },

  phases: () => readResult("triage", { phases: many(50_000, () => ({ title: "A phase" })) }, ""),
  subIssues: () => readResult("plan", { issues: many(50_000, () => ({ title: "An issue" })) }, ""),
  trainMembers() {
    const passengers = many(50_000, (issue) => ({ issue, train: null, greenHead: "a1", landedAt: NOW }));
    return planBoarding({ snapshot: { passengers, repository: {} }, state: {}, now: NOW });
  },
  answer: () =>
    itemStream.decide(
      itemStream.initialState("issue:acme/shop:1"),
      { type: "answer", entry: "1", verb: "answer", text: "x".repeat(30 * MB) },
      { at: NOW, actor: { kind: "person", name: "maintainer", role: "admin" } },
    ),
};

const outcome = await Promise.resolve()
  .then(TRIALS[name])
  .catch((error) => ({ threw: error.message }));
writeFileSync(
  join(folder, "outcome.json"),
  JSON.stringify({ outcome, peakMb: process.resourceUsage().maxRSS / 1024 }),
);
process.exit(0);
