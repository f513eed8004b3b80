import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Gone, Refused } from "@checkweigh/engine";
import { createGitHub } from "@checkweigh/github";
import { startGitHubSim } from "@checkweigh/github-sim";
import { createWorkspace } from "@checkweigh/workspace";
import { describe, expect, it, onTestFinished } from "vitest";
import { Scheduler } from "../../time/scheduler";
import { memoryGitHub } from "../github/github";
import { Hub, REPO } from "../github/hub";
import { startThread, submitReview } from "../github/review-writes";
import { memoryWorkspace } from "../workspace";

const FILES = { "README.md": "Shop\n" };
const BRANCH = "agent001/1";

function inMemory() {
  const hub = new Hub(new Scheduler(), FILES);
  const viewer = { login: "maintainer", canWrite: true, isBot: false, isViewer: true };
  const github = memoryGitHub(
    hub,
    () => hub.latest,
    async ({ edit }) => hub.write(viewer, edit),
  );
  const disk = new Map();
  const reviewer = { login: "reviewer", canWrite: true, isBot: false, isViewer: false };
  return {
    requireQueue: () => hub.write(viewer, ({ site }) => void (site.hasMergeQueue = true)),
    objectTo: (pull, body) =>
      hub.write(reviewer, (scope) => submitReview(scope, pull, "changesRequested", body)),
    commentOn: (pull, path, body) => hub.write(reviewer, (scope) => startThread(scope, pull, path, body)),
    remove: (worktree, path) => Reflect.deleteProperty(disk.get(worktree.path), path),
    github,
    git: memoryWorkspace(hub.commits, disk, github),
    read: (worktree, path) => disk.get(worktree.path)[path],
    write: (worktree, path, text) => (disk.get(worktree.path)[path] = text),
  };
}

async function real() {
  const dir = mkdtempSync(join(tmpdir(), "checkweigh-contract-"));
  const sim = await startGitHubSim({ dir: join(dir, "github"), ci: () => [] });
  onTestFinished(async () => {
    await sim.close();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  });
  sim.createRepo({ name: REPO, defaultBranch: "main", files: FILES });
  const github = createGitHub({
    apiUrl: sim.apiUrl,
    credential: { kind: "token", token: sim.token },
    pacing: false,
  }).repo(REPO);
  const author = { name: "Checkweigh", email: "checkweigh@localhost" };
  const workspace = createWorkspace({
    root: join(dir, "worker"),
    author,
    signingKey: null,
    diskLimitBytes: 2 ** 30,
  });
  async function review(pull, fields) {
    const reviewer = sim.as(sim.addUser("reviewer", "write"));
    expect((await reviewer.rest("POST", `/repos/${REPO}/pulls/${pull}/reviews`, fields)).status).toBe(200);
  }
  return {
    requireQueue() {
      sim.setRules(REPO, { mergeQueue: true });
      sim.holdMergeQueue(REPO);
    },
    objectTo: (pull, body) => review(pull, { event: "REQUEST_CHANGES", body }),
    commentOn: (pull, path, body) => review(pull, { event: "COMMENT", comments: [{ path, line: 1, body }] }),
    remove: (worktree, path) => rmSync(join(worktree.path, path)),
    github,
    git: workspace.repo(REPO, () => github.remote()),
    read: (worktree, path) => readFileSync(join(worktree.path, path), "utf8"),
    write: (worktree, path, text) => writeFileSync(join(worktree.path, path), text),
  };
}

describe.each([
  ["in memory", inMemory],
  ["for real", real],
])("GitHub and the workspace %s", (_, create) => {
  async function open() {
    const ports = await create();
    const { github, git, write } = ports;
    await github.createIssue({ title: "A thing", body: "First.", labels: ["route:ready"], parent: null });
    async function change(base, path, text) {
      const worktree = await git.checkout("issue-1", { base, mergeParent: null, carry: null });
      write(worktree, path, text);
      const captured = await worktree.capture();
      return { ...captured, changes: { base, mergeParent: null, patch: captured.patch } };
    }
    return {
      ...ports,
      change,
      base: (await github.readRepository()).defaultSha,
      look: (branch = null, number = 1) => github.readIssue(number, { branch, projects: false }),
      push: (branch, { changes }) =>
        git.push(branch, changes, { message: "Work", at: "2030-01-07T09:00:00Z" }),
    };
  }

  it("shows labels, state and body edits with their history, and a repeated write leaves none", async () => {
    const { github, look } = await open();
    expect(await github.readBody(1)).toEqual({ body: "First.", versions: [] });
    for (let times = 0; times < 2; times += 1) {
      await github.addLabel(1, "agent001");
      await github.removeLabel(1, "route:ready");
      await github.setBody(1, "Second.");
      await github.setIssueState(1, "notPlanned");
    }
    const { issue } = await look();
    expect(issue).toMatchObject({ labels: ["agent001"], state: "closed", notPlanned: true, byViewer: true });
    expect(issue.timeline.map(({ kind }) => kind)).toEqual(["labeled", "labeled", "unlabeled", "closed"]);
    expect(issue.versions).toMatchObject([
      { body: "First." },
      { body: "Second.", editor: { isViewer: true } },
    ]);
    await expect(look(null, 9)).rejects.toThrow(Gone);
  });

  it("doubles a repeated comment, and links sub-issues and blockers", async () => {
    const { github, look } = await open();
    const [kept, copy] = [await github.comment(1, "Hello."), await github.comment(1, "Hello.")];
    await github.react(kept);
    await github.deleteComment(copy, "issue");
    await github.deleteComment(copy, "issue");
    const phase = { title: "Phase", body: "", labels: [], parent: (await look()).issue.databaseId };
    const numbers = [await github.createIssue(phase), await github.createIssue(phase)];
    await github.addBlocker(numbers[1], (await look(null, numbers[0])).issue.databaseId);

    const blockedBy = [{ repo: null, number: numbers[0], state: "open" }];
    expect((await look()).issue).toMatchObject({
      comments: [{ id: kept, body: "Hello.", viewerReacted: true }],
      subIssues: [
        { number: numbers[0], blockedBy: [] },
        { number: numbers[1], blockedBy },
      ],
    });
    expect(await github.readBlockers([numbers[1]])).toEqual({ [numbers[1]]: blockedBy });
  });

  it("moves a branch and merges only from the commit that was named", async () => {
    const { github, git, base, look, change, push } = await open();
    const fields = { head: BRANCH, base: "main", title: "A thing", body: "Closes #1.", draft: true };
    await github.moveBranch(BRANCH, null, base);
    await expect(github.moveBranch(BRANCH, null, base)).rejects.toThrow(Refused);
    await expect(github.openPull(fields)).rejects.toThrow(Refused);

    const work = await change(base, "new.txt", "New\n");
    const comparison = { mergeBase: base, ahead: 1, behind: 0, conflicts: [], diff: work.diff };
    expect(work).toMatchObject({
      changedSinceCheckout: ["new.txt"],
      diff: { files: [{ path: "new.txt", status: "added" }] },
    });
    expect(await git.compareUnpublished(base, work.changes)).toEqual(comparison);
    const sha = await push(BRANCH, work);
    expect(await git.compare(base, sha)).toEqual(comparison);
    await expect(push(BRANCH, await change(base, "other.txt", "Other\n"))).rejects.toThrow(Refused);

    const number = await github.openPull(fields);
    expect(await github.openPull(fields)).toBe(number);
    const { branch, pull } = await look();
    expect(branch).toMatchObject({ name: BRANCH, head: { sha, tree: work.tree, parents: [base] } });
    await expect(github.merge(number, { sha, method: "squash" })).rejects.toThrow(Refused);
    await github.setDraft(pull.nodeId, false);
    await expect(github.merge(number, { sha: base, method: "squash" })).rejects.toThrow(Refused);
    await github.merge(number, { sha, method: "squash" });
    await github.moveBranch(BRANCH, sha, null);
    await github.moveBranch(BRANCH, sha, null);

    const mergeCommit = await github.readBranchHead("main");
    expect(await look(BRANCH)).toMatchObject({
      branch: null,
      issue: { state: "closed" },
      pull: { state: "merged", headSha: sha, mergeCommit },
    });
  });

  it("finds conflicts, carries unpushed work, and closes a pull request with its branch", async () => {
    const { github, git, base, change, push, read } = await open();
    await github.moveBranch(BRANCH, null, base);
    const head = await push(BRANCH, await change(base, "README.md", "Ours\n"));
    const main = await push("main", await change(base, "README.md", "Theirs\n"));
    expect(await git.compare(main, head)).toMatchObject({ ahead: 1, behind: 1, conflicts: ["README.md"] });
    const merging = await git.checkout("issue-1", { base: head, mergeParent: main, carry: null });
    expect(merging.unmarkedConflicts).toEqual([]);
    expect(await merging.capture()).toMatchObject({
      changedSinceCheckout: [],
      diff: { conflictMarkers: ["README.md"] },
    });

    const carry = (await change(base, "kept.txt", "Kept\n")).changes;
    const carried = await git.checkout("issue-1", { base: head, mergeParent: null, carry });
    expect([read(carried, "kept.txt"), read(carried, "README.md")]).toEqual(["Kept\n", "Ours\n"]);

    const number = await github.openPull({
      head: BRANCH,
      base: "main",
      title: "A thing",
      body: "",
      draft: false,
    });
    await github.updatePull(number, { body: "Described." });
    expect(await github.readPullBody(number)).toBe("Described.");
    await expect(github.merge(number, { sha: head, method: "squash" })).rejects.toThrow(Refused);
    await github.moveBranch(BRANCH, head, null);
    const { pull } = await github.readBranch(BRANCH);
    expect(pull).toMatchObject({ state: "closed", body: "Described." });
    expect(pull.timeline.map(({ kind }) => kind).sort()).toEqual(["branchDeleted", "closed"]);
  });

  async function openWithPull() {
    const opened = await open();
    const { github, base, change, push } = opened;
    await github.moveBranch(BRANCH, null, base);
    const sha = await push(BRANCH, await change(base, "new.txt", "New\n"));
    const number = await github.openPull({
      head: BRANCH,
      base: "main",
      title: "A thing",
      body: "",
      draft: false,
    });
    return { ...opened, sha, number, readPull: async () => (await github.readBranch(BRANCH)).pull };
  }

  it("queues only the commit that was named, refuses a push meanwhile, and lets it go when it is closed", async () => {
    const { github, base, sha, number, change, push, readPull, requireQueue } = await openWithPull();
    const { nodeId } = await readPull();
    await expect(github.enqueue(nodeId, sha)).rejects.toThrow(Refused);
    requireQueue();
    await expect(github.merge(number, { sha, method: "squash" })).rejects.toThrow(Refused);
    await expect(github.enqueue(nodeId, base)).rejects.toThrow(Refused);
    await github.enqueue(nodeId, sha);
    await expect(github.enqueue(nodeId, sha)).rejects.toThrow(Refused);
    expect((await readPull()).isQueued).toBe(true);
    await github.dequeue(nodeId);
    await github.dequeue(nodeId);
    await github.enqueue(nodeId, sha);
    await expect(push(BRANCH, await change(sha, "more.txt", "More\n"))).rejects.toThrow(Refused);
    await expect(github.moveBranch(BRANCH, sha, null)).rejects.toThrow(Refused);
    await github.updatePull(number, { state: "closed" });
    const removal = { kind: "dequeued", subject: expect.stringMatching(/^manual$/i) };
    expect(await readPull()).toMatchObject({
      isQueued: false,
      timeline: [removal, removal, { kind: "closed" }],
    });
  });

  it("shows reviews, threads and comments on a pull request", async () => {
    const { github, sha, number, readPull, objectTo, commentOn } = await openWithPull();
    await objectTo(number, "Not like this.");
    await commentOn(number, "new.txt", "Why?");
    const [{ id }] = (await readPull()).threads;
    await github.replyToThread(id, "Because.");
    await github.deleteComment(await github.replyToThread(id, "Doubled."), "thread");
    await github.react(await github.comment(number, "/stop"));
    await github.requestReviews(number, ["reviewer"]);
    const pull = await readPull();
    expect(pull).toMatchObject({
      reviewDecision: null,
      requestedReviewers: [{ name: "reviewer" }],
      threads: [{ path: "new.txt", line: 1, comments: [{ body: "Why?" }, { body: "Because." }] }],
      comments: [{ body: "/stop", viewerReacted: true }],
    });
    expect(pull.reviews.map(({ state }) => state)).toEqual([
      "changesRequested",
      "commented",
      "commented",
      "commented",
    ]);
    expect(pull.reviews[0]).toMatchObject({ commit: sha, author: { login: "reviewer", canWrite: true } });
    await objectTo(number, "Still not.");
    expect((await readPull()).requestedReviewers).toEqual([]);
  });

  it("bundles heads in order, leaves out one that conflicts, and replaces a train's branch", async () => {
    const { github, git, base, change, push } = await open();
    const heads = [];
    for (const [index, path] of ["README.md", "README.md", "new.txt"].entries()) {
      await github.moveBranch(`head${index}`, null, base);
      heads.push(await push(`head${index}`, await change(base, path, `Change ${index}\n`)));
    }
    const { steps, patch } = await git.bundle(base, heads);
    expect(steps.map(({ conflicts }) => conflicts)).toEqual([[], ["README.md"], []]);
    expect(steps[1].tree).toBe(steps[0].tree);

    const send = (message, replaces) =>
      git.push(
        "train/1",
        { base, mergeParent: null, patch },
        { message, replaces, at: "2030-01-07T09:00:00Z" },
      );
    const first = await send("First", null);
    await expect(send("Second", null)).rejects.toThrow(Refused);
    const sha = await send("Second", first);
    expect((await github.readBranch("train/1")).branch.head).toEqual({
      sha,
      tree: steps[2].tree,
      parents: [base],
    });
  });

  it("compares a branch as it would merge, after the base has moved the file that it edits", async () => {
    const { github, git, base, change, push, write, remove } = await open();
    await github.moveBranch(BRANCH, null, base);
    const head = await push(BRANCH, await change(base, "README.md", "Ours\n"));
    const worktree = await git.checkout("issue-1", { base, mergeParent: null, carry: null });
    remove(worktree, "README.md");
    write(worktree, "MOVED.md", FILES["README.md"]);
    const { patch, diff } = await worktree.capture();
    expect(diff.files).toMatchObject([{ path: "MOVED.md", previousPath: "README.md", status: "renamed" }]);
    const main = await push("main", { changes: { base, mergeParent: null, patch } });
    expect(await git.compare(main, head)).toMatchObject({
      conflicts: [],
      diff: { files: [{ path: "MOVED.md", status: "modified" }] },
    });
  });

  it("polls the ready issues first, and then what has changed", async () => {
    const { github, base } = await open();
    const watch = { readyLabel: "route:ready", pulls: [] };
    const first = await github.poll(null, watch);
    expect(first.changes).toEqual([{ kind: "issue", number: 1, labels: ["route:ready"] }]);
    await github.comment(1, "/stop");
    await github.moveBranch(BRANCH, null, base);
    const { changes } = await github.poll(first.cursor, watch);
    expect(changes).toContainEqual({ kind: "comment", on: "issue", number: 1, body: "/stop" });
    expect(changes).toContainEqual({ kind: "branch", name: BRANCH, isDefault: false });
  });
});
