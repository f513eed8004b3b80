import { expect, it, onTestFinished, vi } from "vitest";
import { RunsInProgress } from "./runs-in-progress";

const ID = ["issue:acme/shop:1", "s1", 0];
const live = () => new AbortController().signal;

/** One run, whose activity Temporal has cancelled for that reason. A run ends when the test says so. */
async function cancelled(reason) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const begun = [];
  const loop = {
    run: (_item, _step, _index, signal) => new Promise((end) => begun.push({ signal, end })),
    isRunOpen: async () => true,
  };
  const runs = new RunsInProgress(loop);
  const activity = new AbortController();
  const outcome = runs.start(ID, activity.signal).catch(({ message }) => message);
  await new Promise(setImmediate);
  activity.abort(new Error(reason));
  await new Promise(setImmediate);
  return { runs, loop, begun, run: begun[0], outcome };
}

it.each(["CANCELLED", "WORKER_SHUTDOWN"])("ends a run on %s, and waits for its report", async (reason) => {
  const { run, outcome } = await cancelled(reason);
  expect(run.signal.aborted).toBe(true);
  run.end();
  expect(await outcome).toBeUndefined();
});

it.each(["TIMED_OUT", "NOT_FOUND"])("keeps a run after %s for as long as it is rejoined", async (reason) => {
  const { runs, run, outcome } = await cancelled(reason);
  expect(await outcome).toBe(reason);
  const activity = new AbortController();
  void runs.rejoin(ID, false, activity.signal);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(run.signal.aborted).toBe(false);
  activity.abort(new Error("CANCELLED"));
  expect(run.signal.aborted).toBe(true);
});

it("passes on a cancellation that came while nothing followed the run", async () => {
  const { runs, run } = await cancelled("TIMED_OUT");
  void runs.rejoin(ID, true, live());
  expect(run.signal.aborted).toBe(true);
});

it("ends a run that nothing rejoins, though not because the database is silent", async () => {
  const { loop, run } = await cancelled("TIMED_OUT");
  loop.isRunOpen = () => Promise.reject(new Error("No answer."));
  await vi.advanceTimersByTimeAsync(59_000);
  expect(run.signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1000);
  expect(run.signal.aborted).toBe(true);
});

it("ends a run that another worker has recorded as lost", async () => {
  const { loop, run } = await cancelled("NOT_FOUND");
  loop.isRunOpen = async () => false;
  await vi.advanceTimersByTimeAsync(1000);
  expect(run.signal.aborted).toBe(true);
});

it("begins the item's next run only once the last has ended, and leaves other items alone", async () => {
  const { runs, run, begun } = await cancelled("NOT_FOUND");
  await runs.endRunsOf("issue:acme/shop:2", live());
  expect(run.signal.aborted).toBe(false);

  void runs.start([ID[0], "s2", 0], live());
  await new Promise(setImmediate);
  expect([run.signal.aborted, begun.length]).toEqual([true, 1]);
  run.end();
  await vi.waitFor(() => expect(begun).toHaveLength(2), { timeout: 60_000 });
});
