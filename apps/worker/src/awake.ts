import { Worker } from "node:worker_threads";

const COUNT = `
const { workerData } = require("node:worker_threads");
setInterval(() => Atomics.add(workerData, 0, 1), 1000);`;

/**
 * Gives the seconds for which this process has been able to run. A thread of its own counts them, so they go on while
 * the main thread is blocked, and stand still while the process is stopped or the machine sleeps.
 */
export function countSecondsAwake(): () => number {
  const seconds = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  new Worker(COUNT, { eval: true, execArgv: [], workerData: seconds }).unref();
  return () => Atomics.load(seconds, 0);
}
