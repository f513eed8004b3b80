import type { Commit, CommitDraft, TreeEntry } from "./objects";

/** What walking history and making diffs need of a repository. */
export interface ObjectStore {
  run(args: string[], accepted?: number[]): { status: number; stdout: Buffer };
  commit(sha: string): Commit;
  writeTree(entries: TreeEntry[]): string;
  writeCommit(draft: CommitDraft): string;
}
