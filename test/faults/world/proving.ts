import { isProofOpen, MINUTE, SECOND, type IssueState } from "@checkweigh/domain";
import { Gone, Prover, type Engine, type Runners, type Syntax } from "@checkweigh/engine";
import type { Process } from "./process";
import type { World } from "./world";

const LOOK_MS = 2 * SECOND;
/** Longer than a prover puts off any request. */
const GIVE_UP_MS = 15 * MINUTE;

/** A file is one line with no comment, so a proof can undo it but not mutate it. */
const SYNTAX: Syntax = { outline: async (files) => files.map(({ text }) => ({ bare: text, mutants: [] })) };

/** Runs a worker's prover. Looks that could find nothing are skipped, so that the world comes to rest. */
export function keepProving(world: World, process: Process, engine: Engine, runners: Runners): void {
  const { time, tables, items } = world;
  // A read that lags can be from before the issue was filed. The prover asks again, and only the item's loop ends it.
  const onFault = (error: unknown): void =>
    void (error instanceof Gone || engine.onFault?.(error, process.name));
  const prover = new Prover(
    { ...engine, onFault },
    { runners, syntax: SYNTAX, worker: process.name, mostAtOnce: 1 },
  );
  let [isLooking, newsMs] = [false, time.ms];
  let nudge = (): void => undefined;

  const openProofs = (): string[] =>
    [...items.values()].flatMap((state) => {
      const run = state.key.kind === "issue" ? (state as IssueState).work.delivery.proof.run : null;
      return isProofOpen(run) ? run.status : [];
    });

  /** While a request is only being put off, the pauses grow. */
  function pause(): Promise<void> {
    const ms = openProofs().includes("running") ? 0 : (time.ms - newsMs) / 2;
    return new Promise((resolve) => {
      nudge = resolve;
      time.after(ms, resolve);
    });
  }

  async function keepLooking(): Promise<void> {
    isLooking = true;
    do {
      await pause();
      // No activity is behind a proof.
      time.context = null;
      await process.sleep(LOOK_MS);
      tables.workers.set(process.name, { id: process.name, runners: {}, seenAt: time.now() });
      await prover.look().catch(onFault);
    } while (time.ms - newsMs < (openProofs().length > 0 ? GIVE_UP_MS : 5 * LOOK_MS));
    isLooking = false;
  }

  function hear(isTrialRunning = false): void {
    newsMs = time.ms;
    if (isLooking) time.after(0, nudge);
    else if (isTrialRunning || openProofs().length > 0) time.after(0, () => isLooking || void keepLooking());
  }

  world.on("event", () => hear());
  world.on("relenting", () => hear());
  // A worker that stood still goes on with a proof that is over, or that another has recorded as lost.
  world.on("trial", () => openProofs().includes("running") || hear(true));
  hear();
}
