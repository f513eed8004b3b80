import {
  elapsed,
  isProofOpen,
  issueStream,
  isAfter,
  itemId,
  MINUTE,
  plus,
  proofStream,
  SECOND,
  type Instant,
  type IssueState,
  type ProofRun,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { liveWorkers } from "../health/live-workers";
import { readableStates } from "../log/readable";
import { send } from "../log/send";
import { prepareProof, vetoOfProof } from "./prepare";
import { runProof, type ProverParts } from "./run-proof";

/** The least and the most time before another try, or another look at the forge. */
const RETRY_MS = { least: 15 * SECOND, most: 10 * MINUTE };

interface OpenProof {
  item: string;
  state: IssueState;
  run: ProofRun;
}

/**
 * One worker's share of the proofs that issues have asked for. They run beside the items' loops, and all that is
 * decided about them is in the issues' streams.
 */
export class Prover {
  private readonly running = new Map<string, { id: string; stop: AbortController; ended: Promise<void> }>();
  /** The proofs that could not start after a look at the forge, by item, and when to look again. */
  private readonly putOff = new Map<string, { askedAt: Instant; until: Instant }>();

  constructor(
    private readonly engine: Engine,
    private readonly parts: ProverParts,
  ) {}

  /** Stops what is no longer wanted, records what was lost, and starts what there is room for. One call at a time. */
  async look(): Promise<void> {
    const { engine, running, putOff } = this;
    // A try that ends during this look may still show as running, and is not lost.
    const ownIds = [...running.values()].map(({ id }) => id);
    const open = await this.openProofs();
    for (const [item, { id, stop }] of running) {
      const proof = open.find((one) => one.item === item && one.run.status === "running");
      const why =
        proof?.run.attempt?.id === id ? await vetoOfProof(engine, proof.state) : "It is no longer wanted.";
      if (why) stop.abort(new Error(why));
    }
    await this.recordLost(open.filter(({ run }) => !ownIds.includes(run.attempt?.id ?? "")));

    for (const item of putOff.keys()) if (!open.some((one) => one.item === item)) putOff.delete(item);
    for (const proof of open) {
      if (running.size >= this.parts.mostAtOnce) break;
      if (!this.isDue(proof)) continue;
      // One issue that cannot be read must not keep the others from their proofs.
      await this.start(proof).catch((error: unknown) => engine.onFault?.(error, proof.item));
    }
  }

  /** Resolves once the proofs that are running now have ended. */
  async idle(): Promise<void> {
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
  }

  /** Hands its proofs back, for any worker to begin again. */
  stop(): Promise<void> {
    for (const { stop } of this.running.values()) stop.abort(new Error("Its worker was shut down."));
    return this.idle();
  }

  /** Those that a merge waits for come first, and then the oldest. */
  private async openProofs(): Promise<OpenProof[]> {
    const { store } = this.engine;
    const rows = (await store.unfinishedItems()).filter(
      ({ kind, pull }) => kind === "issue" && pull !== null,
    );
    const states = await readableStates(
      store,
      issueStream,
      rows.map(({ id }) => id),
    );
    const rank = ({ state }: OpenProof): number => (state.wait?.reason === "proof" ? 0 : 1);
    return states
      .flatMap((state): OpenProof[] => {
        const { run } = state.work.delivery.proof;
        return isProofOpen(run) ? [{ item: itemId(state.key), state, run }] : [];
      })
      .sort((a, b) => rank(a) - rank(b) || elapsed(b.run.askedAt, a.run.askedAt));
  }

  private async recordLost(others: OpenProof[]): Promise<void> {
    const { engine } = this;
    const begun = others.flatMap(({ item, run: { status, attempt } }) =>
      status === "running" && attempt ? [{ item, ...attempt }] : [],
    );
    if (begun.length === 0) return;
    const alive = await liveWorkers(engine.store, engine.clock.now());
    for (const { item, id, worker } of begun) {
      // A process can have the name of the one that it replaces.
      if (worker !== this.parts.worker && alive.some((one) => one.id === worker)) continue;
      await send(engine, proofStream, item, { type: "proof.broke", id, message: "Its worker stopped." });
    }
  }

  private isDue({ item, run }: OpenProof): boolean {
    const brokeAt = run.failures.length > 0 ? run.attempt?.endedAt : null;
    const putOff = this.putOff.get(item);
    const notBefore = [
      brokeAt && plus(brokeAt, RETRY_MS.least),
      putOff?.askedAt === run.askedAt && putOff.until,
    ];
    const isEarly = notBefore.some((time) => time && isAfter(time, this.engine.clock.now()));
    return run.status === "waiting" && !this.running.has(item) && !isEarly;
  }

  private async start({ item, state, run }: OpenProof): Promise<void> {
    const { engine, parts, running, putOff } = this;
    if (await vetoOfProof(engine, state)) return;
    // Set first, so that it also holds if the forge cannot be read. An older request is asked about less often.
    const now = engine.clock.now();
    const pauseMs = Math.min(Math.max(elapsed(run.askedAt, now) / 2, RETRY_MS.least), RETRY_MS.most);
    putOff.set(item, { askedAt: run.askedAt, until: plus(now, pauseMs) });
    const prepared = await prepareProof(engine, state, run);
    if (!prepared) return;
    putOff.delete(item);

    const id = `${state.token}-p${engine.ids.next()}`;
    const intent = { type: "start", id, worker: parts.worker, subject: run } as const;
    if ((await send(engine, proofStream, item, intent)).refusal) return;
    const stop = new AbortController();
    const ended = runProof(engine, parts, { ...prepared, id, key: state.key, run, signal: stop.signal })
      // If not even its end could be stored, a later look finds it lost.
      .catch((error: unknown) => engine.onFault?.(error, item))
      .finally(() => running.delete(item));
    running.set(item, { id, stop, ended });
  }
}
