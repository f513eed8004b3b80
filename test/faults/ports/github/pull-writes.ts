import { Refused, type NewCommit, type NewPull } from "@checkweigh/engine";
import { edited, type Edit, type Files } from "../git";
import { MAIN, REPO, type Scope, type StoredPull } from "./hub";
import { entry, setIssueState } from "./issue-writes";

/** By its number or its node id. */
export function pullOf({ site }: Scope, id: number | string): StoredPull {
  const number = typeof id === "number" ? id : Number(id.slice("pull".length));
  const pull = site.pulls[number];
  if (!pull) throw new Refused(`There is no pull request #${number}.`);
  return pull;
}

function openPullFrom({ site }: Scope, branch: string): StoredPull | undefined {
  return Object.values(site.pulls).find(({ head, state }) => head === branch && state === "open");
}

export function change(scope: Scope, pull: StoredPull, fields: Partial<StoredPull>): void {
  Object.assign(pull, fields, { updatedAt: scope.at });
  scope.announce({ kind: "pull", number: pull.number });
}

export function moveBranch(scope: Scope, branch: string, from: string | null, to: string | null): void {
  const { branches } = scope.site;
  const head = branches[branch] ?? null;
  if (head === null && to === null) return;
  if (head !== from) throw new Refused(`Branch ${branch} is at ${head}, and was expected to be at ${from}.`);
  const pull = openPullFrom(scope, branch);
  if (pull?.isQueued) throw new Refused("Branches that are queued for merging cannot be updated.");
  if (to) branches[branch] = to;
  else Reflect.deleteProperty(branches, branch);
  scope.announce({ kind: "branch", name: branch, isDefault: branch === MAIN });

  if (!pull) return;
  change(scope, pull, to ? { headSha: to } : { state: "closed" });
  if (!to) pull.timeline.push(entry(scope, "closed"), entry(scope, "branchDeleted"));
}

export function createCommit({ commits }: Scope, { parents, changes, message }: NewCommit): string {
  const edits = changes.map(({ path, content }): Edit => [path, content && Buffer.from(content).toString()]);
  const sha = commits.add(parents, edited(commits.files(parents[0] ?? ""), edits), message);
  commits.signed.add(sha);
  return sha;
}

export function openPull(scope: Scope, pull: NewPull): number {
  return openPullFrom(scope, pull.head)?.number ?? addPull(scope, pull, scope.nextNumber);
}

export function addPull(scope: Scope, { draft, ...fields }: NewPull, takeNumber: () => number): number {
  const { site, commits } = scope;
  const [headSha, baseSha] = [site.branches[fields.head], site.branches[fields.base]];
  if (!headSha || !baseSha || commits.ancestry(baseSha).includes(headSha))
    throw new Refused(`There are no commits between ${fields.base} and ${fields.head}.`);
  const number = takeNumber();
  site.pulls[number] = {
    ...{
      ...fields,
      number,
      headSha,
      nodeId: `pull${number}`,
      url: `https://github.example/${REPO}/pull/${number}`,
    },
    ...{ labels: [], changedAt: null, author: scope.by, createdAt: scope.at },
    ...{ state: "open", isDraft: draft, isQueued: false, updatedAt: scope.at, mergeCommit: null },
    ...{ reviewDecision: null, reviews: [], requestedReviewers: [], threads: [], comments: [], timeline: [] },
  };
  scope.announce({ kind: "pull", number });
  return number;
}

export function updatePull(
  scope: Scope,
  number: number,
  { body, state }: { body?: string; state?: "open" | "closed" },
): void {
  const pull = pullOf(scope, number);
  if (body !== undefined && body !== pull.body) change(scope, pull, { body });
  if (!state || state === pull.state) return;
  if (pull.state === "merged") throw new Refused(`#${number} is merged.`);
  leaveQueue(scope, pull, "MANUAL");
  change(scope, pull, { state });
  pull.timeline.push(entry(scope, state === "open" ? "reopened" : "closed"));
}

export function updateBranch(scope: Scope, number: number, expectedHead: string): void {
  const { site, commits } = scope;
  const pull = pullOf(scope, number);
  const base = site.branches[pull.base] ?? "";
  if (pull.state !== "open" || commits.ancestry(expectedHead).includes(base))
    throw new Refused(`There is nothing to bring into #${number}.`);
  const { files, conflicts } = commits.merge(expectedHead, base);
  if (conflicts.length > 0) throw new Refused(`#${number} has merge conflicts.`);
  moveBranch(scope, pull.head, expectedHead, commits.add([expectedHead, base], files, `Merge ${pull.base}`));
}

export function setDraft(scope: Scope, nodeId: string, isDraft: boolean): void {
  const pull = pullOf(scope, nodeId);
  if (pull.state !== "open") throw new Refused(`#${pull.number} is not open.`);
  if (pull.isDraft === isDraft) return;
  leaveQueue(scope, pull, "MANUAL");
  change(scope, pull, { isDraft });
  pull.timeline.push(entry(scope, isDraft ? "convertedToDraft" : "markedReady"));
}

export function enqueue(scope: Scope, nodeId: string, sha: string): void {
  const pull = pullOf(scope, nodeId);
  if (!scope.site.hasMergeQueue) throw new Refused(`${pull.base} has no merge queue.`);
  if (pull.isQueued) throw new Refused(`#${pull.number} is already in the queue.`);
  mergedFiles(scope, pull, sha);
  change(scope, pull, { isQueued: true });
}

export function dequeue(scope: Scope, nodeId: string): void {
  leaveQueue(scope, pullOf(scope, nodeId), "MANUAL");
}

export function leaveQueue(
  scope: Scope,
  pull: StoredPull,
  reason: "MANUAL" | "CI_FAILURE" | "MERGE_CONFLICT",
): void {
  if (!pull.isQueued) return;
  change(scope, pull, { isQueued: false });
  pull.timeline.push(entry(scope, "dequeued", reason));
}

export function merge(scope: Scope, number: number, { sha }: { sha: string }): void {
  if (scope.site.hasMergeQueue) throw new Refused("Changes must be made through the merge queue.");
  squash(scope, pullOf(scope, number), sha);
}

/** Every merge is a squash, the queue's too. */
export function squash(scope: Scope, pull: StoredPull, sha: string): void {
  const base = scope.site.branches[pull.base] ?? "";
  const mergeCommit = scope.commits.add(
    [base],
    mergedFiles(scope, pull, sha),
    `${pull.title} (#${pull.number})`,
  );
  change(scope, pull, { state: "merged", mergeCommit, isQueued: false });
  pull.timeline.push(entry(scope, "closed"));
  moveBranch(scope, pull.base, base, mergeCommit);
  if (pull.base !== MAIN) return;
  for (const [, issue] of pull.body.matchAll(/\bCloses #(\d+)/g))
    setIssueState(scope, Number(issue), "completed");
}

function mergedFiles({ site, commits }: Scope, pull: StoredPull, sha: string): Files {
  const base = site.branches[pull.base];
  if (!base || pull.state !== "open" || pull.isDraft) throw new Refused(`#${pull.number} is not mergeable.`);
  if (pull.headSha !== sha) throw new Refused("Head branch was modified.");
  const { files, conflicts } = commits.merge(base, sha);
  if (conflicts.length > 0) throw new Refused(`#${pull.number} has merge conflicts.`);
  return files;
}
