import type { Capabilities, Feature } from "@checkweigh/domain";
import type { NewIssue, NewPull } from "@checkweigh/engine";

export const EVERY_CAPABILITY: Capabilities = {
  editHistory: true,
  subIssues: true,
  threads: true,
  queue: true,
  rerun: true,
  drafts: true,
  discussions: true,
  projects: true,
  closeReasons: true,
  apiCommits: true,
  ciPaths: [".github/workflows"],
  closing: { keywords: ["closes"], references: ["#"] },
  writeLimits: [],
};

const NEEDS: Record<string, Feature> = {
  setBody: "editHistory",
  addBlocker: "subIssues",
  replyToThread: "threads",
  enqueue: "queue",
  dequeue: "queue",
  rerunFailedJobs: "rerun",
  setDraft: "drafts",
  readDiscussion: "discussions",
  commentOnDiscussion: "discussions",
  setProjectField: "projects",
  createCommit: "apiCommits",
};

/** What this call to the port needs of the forge. It is read from the call, never from the command that made it. */
export function featureUsedBy(method: string, [first]: unknown[]): Feature | null {
  if (method === "createIssue") return (first as NewIssue).parent ? "subIssues" : null;
  if (method === "openPull") return (first as NewPull).draft ? "drafts" : null;
  return NEEDS[method] ?? null;
}
