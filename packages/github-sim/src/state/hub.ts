import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { GitStore } from "../git/store";
import { Database } from "./database";
import { Journal } from "./journal";
import type { Effect, Scope } from "./scope";

export interface TransactOptions {
  /** Do the work, return its result and keep none of it. */
  discard?: boolean;
  /** Read from an earlier state. */
  snapshot?: Database;
}

/** Owns the state on disk. Transactions are synchronous, so they never interleave and need no locks. */
export class Hub {
  readonly db: Database;
  origin = "";
  private readonly journal: Journal;
  private readonly stores = new Map<number, GitStore>();
  private readonly listeners: ((effect: Effect) => void)[] = [];

  constructor(readonly dir: string) {
    mkdirSync(dir, { recursive: true });
    this.journal = new Journal(join(dir, "journal.jsonl"));
    this.db = new Database(this.journal.records);
    const refs = this.db.refs.all();
    for (const { id, defaultBranch } of this.db.repos.all()) {
      this.git(id).refFiles.reset(
        refs.filter((ref) => ref.repoId === id),
        defaultBranch,
      );
    }
  }

  git(repoId: number): GitStore {
    const store = this.stores.get(repoId) ?? new GitStore(join(this.dir, "repos", `${repoId}.git`));
    this.stores.set(repoId, store);
    return store;
  }

  onEffect(listener: (effect: Effect) => void): void {
    this.listeners.push(listener);
  }

  transact<T>(actor: string, work: (scope: Scope) => T, { discard, snapshot }: TransactOptions = {}): T {
    const effects: Effect[] = [];
    const db = snapshot ?? this.db;
    let keep = false;
    try {
      const result = work({
        db,
        actor,
        origin: this.origin,
        git: (id) => this.git(id),
        afterCommit: (effect) => effects.push(effect),
      });
      keep = !discard && !snapshot;
      return result;
    } finally {
      if (!keep) db.rollBack();
      const changes = this.db.takeChanges();
      if (changes.length > 0) this.journal.append(changes);
      if (keep) this.perform(effects);
    }
  }

  private perform(effects: Effect[]): void {
    for (const effect of effects) {
      if (effect.kind === "ref") this.git(effect.repoId).refFiles.write(effect.name, effect.sha);
      if (effect.kind === "lfsObject") this.git(effect.repoId).lfs.write(effect.oid, effect.content);
      if (effect.kind === "head") this.git(effect.repoId).refFiles.pointHead(effect.branch);
    }
    for (const effect of effects) for (const listener of this.listeners) listener(effect);
  }
}
