import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, onTestFinished } from "vitest";
import { withConnection } from "./postgres/connect";
import { identify } from "./process/identity";
import { recordProcess } from "./process/leftovers";
import { openSupervisor } from "./supervisor";

let dir, reports, supervisor;
const open = async () => (supervisor = await openSupervisor({ dir, report: (line) => reports.push(line) }));
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const query = (url, sql) => withConnection(url, async (client) => (await client.query(sql)).rows);
const alive = (pids) => pids.filter((pid) => identify(pid));
const script = (text) => ({
  name: "worker",
  command: "/bin/sh",
  args: ["-c", text],
  cwd: dir,
  env: { PATH: process.env.PATH },
  ready: /ready/,
});
const pidIn = (name) => Number(readFileSync(join(dir, name), "utf8"));

beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "supervisor "));
  reports = [];
});
afterEach(async () => {
  await supervisor?.stop();
  rmSync(dir, { recursive: true });
});

it("restarts Postgres and Temporal on their ports, and resumes a private folder", async () => {
  await open();
  const [postgres, temporal] = await Promise.all([supervisor.postgres(), supervisor.temporal("kept")]);
  const namespace = () => fetch(`${temporal.uiUrl}/api/v1/namespaces/kept`).then((reply) => reply.status);
  await query(postgres.url, "create table notes as select 'kept' as body");
  expect(statSync(dir).mode & 0o777).toBe(0o700);

  for (const child of [postgres, temporal]) process.kill(child.pid(), "SIGKILL");
  await eventually(() => reports.filter((line) => line.includes("running again")).length).toBe(2);
  expect(await query(postgres.url, "select body from notes")).toEqual([{ body: "kept" }]);
  await eventually(namespace).toBe(200);

  await supervisor.stop();
  expect(alive([postgres.pid(), temporal.pid()])).toEqual([]);

  // After a reboot, the id that a killed server recorded can be any process's.
  writeFileSync(join(dir, "postgres/cluster/postmaster.pid"), `${process.pid}\n`);
  await open();
  const [resumed] = await Promise.all([supervisor.postgres(), supervisor.temporal()]);
  expect(await query(resumed.url, "select body from notes")).toEqual([{ body: "kept" }]);
  await eventually(namespace).toBe(200);
});

it("reports the last lines of a child that cannot start", async () => {
  await open();
  await expect(supervisor.run(script("echo no such table >&2; exit 3"))).rejects.toThrow(
    /worker could not start \(exit code 3\).*worker\.log:\n {2}no such table/,
  );
  await expect(supervisor.run({ ...script(""), command: join(dir, "absent") })).rejects.toThrow("ENOENT");
});

it("ends a dead child's own children, and keeps trying until it starts again", async () => {
  await open();
  const child = await supervisor.run(
    script("[ -e broken ] && exit 1; sleep 600 & echo $! > inner; echo ready; wait"),
  );
  const inner = pidIn("inner");
  writeFileSync(join(dir, "broken"), "");
  process.kill(child.pid(), "SIGKILL");
  await eventually(() => reports).toContain("worker could not start (exit code 1).");
  expect(alive([inner])).toEqual([]);
  rmSync(join(dir, "broken"));
  await eventually(() => reports.at(-1)).toContain("running again");
});

it("stops a child that ignores SIGTERM, and one that is still starting", async () => {
  await open();
  const stubborn = await supervisor.run({ ...script("trap '' TERM; echo ready; sleep 600"), stopMs: 100 });
  const slow = supervisor.run(script("echo $$ > slow; exec sleep 600")).catch((error) => error.name);
  await eventually(() => pidIn("slow")).toBeGreaterThan(0);
  await supervisor.stop();
  expect(await slow).toBe("AbortError");
  expect(alive([stubborn.pid(), pidIn("slow")])).toEqual([]);
});

it("lets one supervisor at a time have a folder", async () => {
  await open();
  await expect(openSupervisor({ dir })).rejects.toThrow(`as process ${process.pid}. Stop it`);
});

it("leaves no child and no lock when it is killed", async () => {
  const code = `
    const { openSupervisor } = await import(${JSON.stringify(join(import.meta.dirname, "supervisor.ts"))});
    const supervisor = await openSupervisor({ dir: process.argv[1] });
    const stubborn = { name: "worker", command: "/bin/sh", args: ["-c", "trap '' TERM; echo ready; /bin/sleep 600"], env: {}, ready: /ready/ };
    const children = await Promise.all([supervisor.postgres(), supervisor.temporal(), supervisor.run(stubborn)]);
    console.log(JSON.stringify(children.map((child) => child.pid())));`;
  const host = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", code, dir], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void host.kill("SIGKILL"));
  const pids = JSON.parse(String(await once(host.stdout, "data")));
  expect(alive(pids)).toHaveLength(3);
  host.kill("SIGKILL");
  await eventually(() => alive(pids)).toEqual([]);
  await open();
});

it("ends what an earlier start left, but not a process that reuses a recorded id", async () => {
  const [ours, other] = [1, 2].map(() => spawn("sleep", ["600"], { detached: true }));
  onTestFinished(() => [ours, other].forEach((child) => child.kill()));
  mkdirSync(join(dir, "run"));
  recordProcess(dir, ours.pid, "SIGTERM");
  writeFileSync(join(dir, "run", `${other.pid}_earlier-1`), "SIGTERM");
  await open();
  expect(alive([ours.pid, other.pid])).toEqual([other.pid]);
});
