import type { TranscriptEntry } from "@checkweigh/domain";
import type { Engine } from "../engine";

const BATCH_MS = 200;
/** Characters kept of one run. */
export const MAX_TRANSCRIPT = 5_000_000;

/** Stores a run's transcript in small batches, so that it can be watched live. */
export class Transcript {
  private waiting: TranscriptEntry[] = [];
  private writes: Promise<void> = Promise.resolve();
  private size = 0;

  constructor(
    private readonly engine: Engine,
    private readonly item: string,
    private readonly run: string,
  ) {}

  readonly add = (entry: TranscriptEntry): void => {
    if (this.size > MAX_TRANSCRIPT) return;
    this.size += entry.text.length + 100;
    this.waiting.push(
      this.size > MAX_TRANSCRIPT
        ? { at: entry.at, kind: "notice", text: "The rest of this transcript is left out: it is too long." }
        : entry,
    );
    if (this.waiting.length === 1) void this.engine.clock.sleep(BATCH_MS).then(() => this.flush());
  };

  flush(): Promise<void> {
    const entries = this.waiting.splice(0);
    if (entries.length === 0) return this.writes;
    // A run is worth more than its transcript, so a failed write does not end it.
    this.writes = this.writes
      .then(() => this.engine.store.appendTranscript(this.item, this.run, entries))
      .catch((error: unknown) => this.engine.onFault?.(error, this.item));
    return this.writes;
  }
}
