import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { createSite, PATIENTLY, sleeper } from "../../fixtures/site.js";
import { identify, listProcesses } from "./process-table";

let site, child, children;
beforeEach(() => {
  site = createSite();
  child = sleeper();
  // A plain child, one with an empty environment, and a daemon in a session of its own. All ignore SIGTERM.
  const daemon = `node -e 'child_process.spawn("sh", ["-c", "trap \\"\\" TERM; exec ${child.command}"], { detached: true, stdio: "inherit" }).unref()'`;
  children = `trap '' TERM; ${child.command} & (env -i ${child.command} &); ${daemon}`;
});
afterEach(() => site.remove());

const allStarted = () => expect.poll(child.count, PATIENTLY).toBe(3);
const launches = () => readdirSync(join(site.data, "runners/launches"));

function start(program, args) {
  const started = spawn(program, args, { detached: true, stdio: "ignore" });
  onTestFinished(() => void started.kill("SIGKILL"));
  return started;
}

function startWorker(sandbox) {
  const script = fileURLToPath(new URL("../../fixtures/worker.js", import.meta.url));
  return start(process.execPath, [
    "--import",
    "tsx",
    script,
    site.root,
    `${children}; wait`,
    String(sandbox),
  ]);
}

describe.each([true, false])("no process outlives its run (sandbox: %s)", (sandbox) => {
  const run = (command, request) =>
    site.runners({ command }, { sandbox }).run("agent", site.request(request));

  it("when the agent exits", async () => {
    const end = run(`${children}; until [ -e go ]; do sleep 0.05; done`);
    await allStarted();
    site.write("data/work trees/1/go", "");
    expect(await end).toMatchObject({ status: "finished" });
    expect(child.count()).toBe(0);
  });

  it("when it is cancelled", async () => {
    const canceller = new AbortController();
    const end = run(`${children}; wait`, { signal: canceller.signal });
    await allStarted();
    canceller.abort();
    expect(await end).toMatchObject({ status: "cancelled" });
    expect(child.count()).toBe(0);
  });

  it.each([
    ["timedOut", { timeLimitMs: 600 }],
    ["stalled", { stallLimitMs: 600 }],
  ])("when it has %s", async (status, limit) => {
    expect(await run(`${children}; wait`, limit)).toMatchObject({ status });
    expect(child.count()).toBe(0);
  });

  it("when the worker is killed", async () => {
    const worker = startWorker(sandbox);
    await allStarted();
    worker.kill("SIGKILL");
    await expect.poll(child.count, PATIENTLY).toBe(0);
  });
});

describe("reaping", () => {
  it("ends a run whose worker and watchdog both died, and spares it until then", async () => {
    const worker = startWorker(false);
    await allStarted();
    await site.runners().reapOrphans();
    expect(child.count()).toBe(3);

    const leader = JSON.parse(
      readFileSync(join(site.data, "runners/launches", launches()[0], "leader.json"), "utf8"),
    );
    const group = (await listProcesses()).filter((row) => row.group === leader.pid);
    const watchdogs = group.filter(({ pid }) => pid !== leader.pid && !child.pids().includes(pid));
    expect(watchdogs).not.toEqual([]);
    for (const { pid } of watchdogs) process.kill(pid, "SIGKILL");
    worker.kill("SIGKILL");
    await once(worker, "exit");
    expect(child.count()).toBe(3);

    await site.runners().reapOrphans();
    expect(child.count()).toBe(0);
    expect(launches()).toEqual([]);
  });

  it("spares a person's copy of the same program, even under a recorded process id", async () => {
    const persons = start("sleep", child.command.split(" ").slice(1));
    const reused = JSON.stringify({ ...(await identify(persons.pid)), started: "earlier" });
    site.write("data/runners/launches/0123456789abcdef01/worker.json", reused);
    site.write("data/runners/launches/0123456789abcdef01/leader.json", reused);

    const runners = site.runners({ command: `${child.command} &` }, { sandbox: false });
    await runners.run("agent", site.request());
    await runners.reapOrphans();
    expect(child.pids()).toEqual([persons.pid]);
    expect(launches()).toEqual([]);
  });
});
