import type { Forge } from "@checkweigh/engine";

type Who = "writer" | "reviewer" | "stranger";

/**
 * A repository on the forge under test, and what can be done there apart from the adapter. It has a commit and no
 * branch rules, and may hold what other cases have left. A case that needs a missing member is skipped.
 */
export interface Scratch {
  forge: Forge;
  /** `owner/name` */
  name: string;
  /**
   * `self` is the adapter's own account, which is also the writer where there is nobody else. The stranger may read
   * and comment, and not push.
   */
  logins: Record<"self" | "writer", string> & Partial<Record<Who, string>>;
  /** How long a read may take to show a write. If unset, the first read after `settle` must. */
  lagMs?: number;
  /** Ends every wait. */
  signal?: AbortSignal;

  /** As the writer. */
  fileIssue(title: string, body: string): Promise<number>;
  /** Commits as the writer, and returns the sha. A new branch starts from the default one. */
  push(branch: string, files: Record<string, string>): Promise<string>;
  readFile(branch: string, path: string): Promise<string | null>;
  /** Resolves when CI has finished. */
  settle?(): Promise<void>;

  comment?(by: Who, issue: number, body: string): Promise<void>;
  /** As the reviewer, with a remark on the first line of `path`. */
  requestChanges?(pull: number, review: { body: string; path: string; remark: string }): Promise<void>;
  resolveThread?(id: string): Promise<void>;
  /** Attaches a file to the issue, and returns the address that a text would show it by. */
  attach?(issue: number, content: Uint8Array): Promise<string>;
  reportPendingStatus?(sha: string, name: string): Promise<void>;
  /** Later pushes get a job named `test`, which prints `log`, fails, and passes when it is run again. */
  addFlakyJob?(log: string): Promise<void>;
  /** The queue must hold what it is given, and merge nothing. */
  requireQueue?(): Promise<void>;
  startDiscussion?(body: string): Promise<number>;
  /** Its `Status` field has the options Todo, In Progress and Done. */
  createProject?(): Promise<number>;
}
