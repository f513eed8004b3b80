import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, describe, expect, it } from "vitest";
import { runProgram } from "./run-program";
import { createSpawner } from "./spawner";

const folder = mkdtempSync(join(tmpdir(), "spawner-"));
afterAll(() => rmSync(folder, { recursive: true }));
buildSync({
  entryPoints: ["spawner-main.ts", "spawner.ts"].map((name) => join(import.meta.dirname, name)),
  outdir: folder,
  bundle: true,
  platform: "node",
});
const main = join(folder, "spawner-main.js");

const shell = (script, more = {}) => ({
  program: "sh",
  args: ["-c", script],
  env: { PATH: process.env.PATH },
  maxBytes: 10_000_000,
  timeoutMs: 60_000,
  ...more,
});

describe.each([
  ["in this process", runProgram],
  ["in the spawner", createSpawner(main)],
])("%s", (_, run) => {
  it("keeps the bytes of calls made together apart and whole", async () => {
    const inputs = [0, 255, 10].map((byte) => Buffer.alloc(1_000_000, byte));
    const outcomes = await Promise.all(inputs.map((input) => run(shell("cat", { input }))));
    expect(outcomes.map(({ stdout }, index) => stdout.equals(inputs[index]))).toEqual([true, true, true]);
  });

  it("gives a program only its own environment, and no input unless there is some", async () => {
    const { stdout, stderr } = await run(shell('cat; echo "[$HOME]"; echo sorry >&2'));
    expect([stdout.toString(), stderr.toString()]).toEqual(["[]\n", "sorry\n"]);
  });

  it.each([
    [shell("exit 3", { input: Buffer.alloc(1_000_000) }), { kind: "exited", code: 3 }],
    [shell("exec yes", { maxBytes: 100 }), { kind: "cut" }],
    [shell("exec sleep 60", { timeoutMs: 50 }), { kind: "timedOut" }],
    [shell("kill -s KILL $$"), { kind: "killed", signal: "SIGKILL" }],
    [shell("", { program: "no-such-program" }), { kind: "failed", reason: "ENOENT" }],
    [shell("\0"), { kind: "failed", reason: expect.stringContaining("null bytes") }],
  ])("says how a program ended (%#)", async (call, ending) => {
    expect((await run(call)).ending).toEqual(ending);
  });
});

it("kills a program that will not stop at its time limit", async () => {
  const { ending } = await runProgram(shell("trap '' TERM; exec sleep 600", { timeoutMs: 500 }));
  expect(ending).toEqual({ kind: "timedOut" });
}, 60_000);

it("fails the calls of a spawner that dies, and starts another", async () => {
  const run = createSpawner(main);
  expect((await run(shell("kill -s KILL $PPID"))).ending.kind).toBe("failed");
  expect((await run(shell("true"))).ending).toEqual({ kind: "exited", code: 0 });
});

it("ends, with its programs, when its owner is killed", async () => {
  const record = join(folder, "pids");
  const call = shell(`echo $$,$PPID > draft; mv draft pids; exec sleep 600`, { cwd: folder });
  const script = `require("./spawner.js").createSpawner("spawner-main.js")(${JSON.stringify(call)})`;
  const owner = spawn(process.execPath, ["-e", script], { cwd: folder });
  await expect.poll(() => existsSync(record), { timeout: 30_000 }).toBe(true);
  const pids = readFileSync(record, "utf8").trim().split(",");
  const living = () =>
    [
      ...execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" }).matchAll(/(\d+) +[^Z\s]/g),
    ].filter(([, pid]) => pids.includes(pid));
  expect(living()).toHaveLength(2);

  owner.kill("SIGKILL");
  await expect.poll(living, { timeout: 30_000 }).toEqual([]);
});
