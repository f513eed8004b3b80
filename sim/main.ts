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

async function runSeeds({ from, seeds, trace, bail }: Options, jobs: Simulate[]): Promise<number> {
  const struck = new Map<string, number>();
  const began = performance.now();
  let [next, passed, failed] = [from, 0, 0];

  async function work(run: Simulate): Promise<void> {
    while (next < from + seeds && !(bail && failed > 0)) {
      const { seed, violation, faults, trace: lines } = await run(next++, trace);
      for (const fault of faults) struck.set(fault, (struck.get(fault) ?? 0) + 1);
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
  const counts = [...struck]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([fault, count]) => `${fault} ${count}`);
  console.log(`Seeds in which each fault struck: ${counts.join(", ") || "none"}.`);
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
