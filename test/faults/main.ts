import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { bundle } from "./bundle";
import { readOptions, USAGE, type Options } from "./options";
import type { Report, simulate } from "./simulate";

type Simulate = typeof simulate;

const PROGRESS_EVERY = 2000;

/** Nearly all that a world allocates dies young. */
const resourceLimits = { maxYoungGenerationSizeMb: 192 };

const THREAD = `
  const { parentPort, workerData } = require("node:worker_threads");
  parentPort.on("message", async (args) => parentPort.postMessage(await require(workerData).simulate(...args)));`;

function inThread(worker: Worker): Simulate {
  return async (...args) => {
    worker.postMessage(args);
    return (await once(worker, "message"))[0] as Report;
  };
}

function tally(counts: Map<string, number>, names: string[]): void {
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
}

function listed(counts: Map<string, number>): string {
  const sorted = [...counts].sort(([a], [b]) => a.localeCompare(b));
  return sorted.map(([name, count]) => `${name} ${count}`).join(", ") || "none";
}

async function runSeeds({ from, seeds, trace, bail }: Options, jobs: Simulate[]): Promise<number> {
  const [struck, reached] = [new Map<string, number>(), new Map<string, number>()];
  const began = performance.now();
  let [next, passed, failed] = [from, 0, 0];

  async function work(run: Simulate): Promise<void> {
    while (next < from + seeds && !(bail && failed > 0)) {
      const { seed, violation, faults, milestones, trace: lines } = await run(next++, trace);
      tally(struck, faults);
      tally(reached, milestones);
      if (violation) failed += 1;
      else passed += 1;
      if ((passed + failed) % PROGRESS_EVERY === 0)
        console.error(`${passed + failed} of ${seeds} seeds have run.`);
      // Of many failures only the first is traced unasked.
      if (trace || (violation && failed === 1))
        console.log((trace ? lines : (await run(seed, true)).trace).join("\n"));
      if (violation)
        console.log(
          `Seed ${seed} failed (${violation.invariant}): ${violation.message}\n  Replay: npm run sim -- --from ${seed} --seeds 1`,
        );
    }
  }

  await Promise.all(jobs.map(work));
  console.log(`Seeds in which each fault struck: ${listed(struck)}.`);
  console.log(`Seeds that reached each milestone: ${listed(reached)}.`);
  console.log(`Took ${((performance.now() - began) / 1000).toFixed(1)} s.`);
  console.log(`${passed} passed, ${failed} failed`);
  return failed;
}

async function main(options: Options): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "checkweigh-sim-"));
  const file = join(folder, "simulate.cjs");
  const threads: Worker[] = [];
  try {
    await bundle(file, options.bug);
    while (options.jobs > 1 && threads.length < options.jobs)
      threads.push(new Worker(THREAD, { eval: true, workerData: file, execArgv: [], resourceLimits }));
    const jobs =
      threads.length > 0
        ? threads.map(inThread)
        : [(createRequire(file)(file) as { simulate: Simulate }).simulate];
    return (await runSeeds(options, jobs)) > 0 ? 1 : 0;
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
    rmSync(folder, { recursive: true, force: true });
  }
}

try {
  process.exitCode = await main(readOptions(process.argv.slice(2)));
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
  process.exitCode = 2;
}
