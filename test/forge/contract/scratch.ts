import type { Feature } from "@checkweigh/domain";
import type { Forge, ForgeRepo } from "@checkweigh/engine";

type Who = "writer" | "reviewer" | "stranger";

/**
 * A new repository on the forge under test, and what other people can do there. Its default branch is `trunk`, and
 * has a `README.md`. An optional member is called only where the forge has the capability that it names.
 */
export interface Scratch {
  forge: Forge;
  /** `owner/name` */
  name: string;
  /** `self` is the adapter's own account. The stranger may read and comment, and not push. */
  logins: Record<Who | "self", string>;

  fileIssue(title: string, body: string): Promise<number>;
  comment(by: Who, issue: number, body: string): Promise<void>;
  /** Commits as the writer, and returns the sha. A new branch starts from `trunk`. */
  push(branch: string, files: Record<string, string>): Promise<string>;
  readFile(branch: string, path: string): Promise<string | null>;
  /** As the reviewer, with a remark on the first line of `path`. */
  requestChanges(pull: number, review: { body: string; path: string; remark: string }): Promise<void>;
  reportPendingStatus(sha: string, name: string): Promise<void>;
  /** Later pushes get a job named `test`, which prints `log`, fails, and passes when it is run again. */
  addFlakyJob(log: string): Promise<void>;
  /** Resolves when CI has finished and reads show every write. */
  settle(): Promise<void>;

  /** `threads` */
  resolveThread?(id: string): Promise<void>;
  /** `queue`. The queue must hold what it is given, and merge nothing. */
  requireQueue?(): Promise<void>;
  /** `discussions` */
  startDiscussion?(body: string): Promise<number>;
  /** `projects`. Its `Status` field has the options Todo, In Progress and Done. */
  createProject?(): Promise<number>;
}

/** What a case is given. Issue 1 is the writer's, with the body "First". */
export interface Given extends Scratch {
  repo: ForgeRepo;
}

export interface Case {
  name: string;
  needs?: Feature;
  run(given: Given): Promise<void>;
}

export const BRANCH = "agent001/1";

export async function readIssue({ repo, settle }: Given, number = 1) {
  await settle();
  return (await repo.readIssue(number, { branch: null, projects: false })).issue;
}

export async function readPull({ repo, settle }: Given) {
  await settle();
  return (await repo.readBranch(BRANCH)).pull;
}

export async function openPull({ repo, push, settle }: Given, draft = false) {
  const sha = await push(BRANCH, { "fix.txt": "fixed\n" });
  const number = await repo.openPull({ head: BRANCH, base: "trunk", title: "Fix", body: "Closes #1", draft });
  await settle();
  return { sha, number };
}
