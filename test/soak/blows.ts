import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { whileStopped, type Service } from "../e2e/processes";
import type { Soak } from "./soak";

type Blow = (soak: Soak) => Promise<void>;

const RESTART_PATIENCE_MS = 120_000;

const kill =
  (service: Service): Blow =>
  async ({ stack }) => {
    const killed = pidOf(stack, service);
    process.kill(killed, "SIGKILL");
    for (const end = Date.now() + RESTART_PATIENCE_MS; pidOf(stack, service) === killed; await sleep(500))
      if (Date.now() > end) throw new Error(`The ${service} was not started again.`);
  };

/** The supervisor tells of each restart, also of one that no blow caused. */
export function pidOf(stack: Soak["stack"], service: Service): number {
  const restarts = stack.logs().matchAll(new RegExp(`^${service} is running again, as process (\\d+)`, "gm"));
  return Number([...restarts].at(-1)?.[1] ?? stack.pids[service]);
}

const BLOWS: Record<string, Blow> = {
  "the worker is killed": kill("worker"),
  async "the forge is down"({ sim, random, options }) {
    const outage = sim.inject({ login: sim.app().login, effect: { status: 503 }, times: Infinity });
    await sleep(random.between(options.outageMs / 3, options.outageMs));
    outage.remove();
  },
  "Postgres is killed": kill("postgres"),
  "the machine sleeps": ({ stack, random, options }) =>
    whileStopped(stack, () => sleep(random.between(options.outageMs / 6, options.outageMs / 2))),
  "Temporal is killed": kill("temporal"),
  "the web app is killed": kill("web"),
  async "the disk is full"({ options }) {
    const filler = join(options.disk ?? "", "filler");
    // It ends with an error, once the disk is full.
    await new Promise((resolve) => execFile("dd", ["if=/dev/zero", `of=${filler}`, "bs=1048576"], resolve));
    await sleep(options.outageMs / 6);
    rmSync(filler);
  },
};

/** The share of the issues after which no more blows fall, so that the gauges watch the same processes for the rest. */
export const STORMY_SHARE = 0.6;
const ISSUES_BETWEEN_BLOWS = 25;

/** Every kind falls at least once. Their order and moments are random. */
export async function strike(soak: Soak): Promise<void> {
  const { options, random } = soak;
  const kinds = Object.entries(BLOWS).filter(([name]) => options.disk || name !== "the disk is full");
  const stormy = Math.floor(options.issues * STORMY_SHARE);
  const blows = Array.from({ length: Math.max(kinds.length, stormy / ISSUES_BETWEEN_BLOWS) }, (_, index) => ({
    kind: kinds[index % kinds.length] as [string, Blow],
    after: random.between(1, Math.max(1, stormy)),
  })).sort((a, b) => a.after - b.after);
  for (const {
    kind: [name, blow],
    after,
  } of blows) {
    while (soak.finished < after && !soak.isOver) await sleep(200);
    if (soak.isOver) return;
    console.error(`After ${soak.finished} issues, ${name}.`);
    await blow(soak);
    soak.count(name);
  }
}
