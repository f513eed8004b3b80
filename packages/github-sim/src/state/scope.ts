import type { GitStore } from "../git/store";
import type { Database } from "./database";
import type { Settings } from "./records";

export type Effect =
  | { kind: "ref"; repoId: number; name: string; sha: string | null }
  | { kind: "lfsObject"; repoId: number; oid: string; content: Buffer }
  | { kind: "head"; repoId: number; branch: string }
  | { kind: "webhook"; event: string; payload: string }
  | { kind: "ci"; key: string }
  | { kind: "queue"; repoId: number };

/** One synchronous transaction, on behalf of one login. */
export interface Scope {
  db: Database;
  actor: string;
  origin: string;
  git(repoId: number): GitStore;
  /** Queues what reaches outside the database until the transaction commits. */
  afterCommit(effect: Effect): void;
}

export function settingsOf({ db }: Pick<Scope, "db">): Settings {
  return db.settings.get("") ?? {};
}

export function changeSettings(scope: Scope, change: Settings): void {
  scope.db.settings.set("", { ...settingsOf(scope), ...change });
}

/** GitHub's timestamps have whole seconds. */
export function timestamp(ms = Date.now()): string {
  return `${new Date(ms).toISOString().slice(0, 19)}Z`;
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
