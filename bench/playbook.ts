// Times whole playbook tests: create a session, play five tool calls, assert, dispose.
// Run: npx tsx bench/playbook.ts [--pi]
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { cpus } from "node:os";
import { join } from "node:path";
import { call, createTestSession, playbook, say, type SessionOptions, when } from "@checkweigh/playbook";
import { installPinned } from "../scripts/pinned-tools.js";

const TARGET_MS = 100;
const TESTS = 200;

const script = playbook(
  when("Ship it", [
    call("plan_propose", { title: "Ship" }).after({ id: ({ text }) => text.split(" ").at(-1) }),
    call("plan_approve", { params: ({ id }) => ({ id }), dependencies: ["id"] }),
    call("write", { path: "plan.txt", content: "shipped" }),
    call("read", { path: "plan.txt" }),
    call("bash", { command: "make deploy" }),
    say("Shipped."),
  ]),
);

const plain: SessionOptions = {
  tools: {
    plan_propose: () => "Proposed plan-1",
    plan_approve: async ({ id }, { ui }) =>
      `${(await ui.confirm("Approve?")) ? "Approved" : "Declined"} ${id}`,
    write: ({ path, content }, { cwd }) =>
      writeFile(join(cwd, String(path)), String(content)).then(() => "ok"),
    read: ({ path }, { cwd }) => readFile(join(cwd, String(path)), "utf8"),
  },
};

async function inPi(): Promise<SessionOptions> {
  return {
    extensions: ["planner", "guard"].map((name) =>
      join(import.meta.dirname, `../packages/playbook/fixtures/${name}.ts`),
    ),
    realTools: ["plan_propose", "plan_approve", "write", "read"],
    resolvePiFrom: await installPinned("pi"),
  };
}

async function timeTest(options: SessionOptions): Promise<number> {
  const start = performance.now();
  const session = await createTestSession({
    ...options,
    mockTools: { bash: "ok" },
    mockUI: { confirm: true },
  });
  await session.run(script);
  assert.equal(session.events.toolResultsFor("plan_approve")[0]?.text, "Approved plan-1");
  assert.equal(session.events.toolResultsFor("read")[0]?.text, "shipped");
  await session.dispose();
  return Math.round((performance.now() - start) * 10) / 10;
}

const host = process.argv.includes("--pi") ? "pi" : "plain";
const options = host === "pi" ? await inPi() : plain;
const times: number[] = [];
while (times.length < TESTS) times.push(await timeTest(options));

const percentile = (share: number): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * TESTS) - 1] ?? NaN;
console.error(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log(
  JSON.stringify({
    host,
    tests: TESTS,
    firstMs: times[0],
    medianMs: percentile(0.5),
    p95Ms: percentile(0.95),
  }),
);
process.exitCode = percentile(0.95) < TARGET_MS ? 0 : 1;
