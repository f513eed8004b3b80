import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { issueId, itemId, predictBody, withMarker } from "@checkweigh/domain";
import { gitOf } from "../../../packages/engine/src/engine";
import { openDiscussion } from "../world/discussions";
import { REPO } from "../world/world";

/** A new issue, and the ways to bring it to where a command applies. */
export async function stage(world, { label, text, status, method }) {
  const { sim, engine } = world;
  const forge = engine.forge.repo(REPO);
  const git = gitOf(engine, REPO);
  const issue = await world.file({ labels: [], body: text });
  const branch = `agent001/${issue}`;
  const file = `${issue}.txt`;
  const read = () => forge.readIssue(issue, { branch, projects: false });
  const first = await read();
  const commit = () => sim.commit(REPO, { branch, files: { [file]: text } });
  const opening = { head: branch, base: "main", title: text, body: text };

  async function openPull(draft = false) {
    const sha = commit();
    const pull = await forge.openPull({ ...opening, draft });
    await sim.idle();
    const { nodeId, checks } = (await read()).pull;
    return { pull, sha, nodeId, checks };
  }

  return {
    ...{ world, sim, forge, git, label, text, status, method },
    ...{ issue, branch, file, read, commit, opening, openPull },
    item: issueId(REPO, issue),
    base: first.repository.defaultSha,
    nodeId: first.issue.nodeId,
    databaseId: first.issue.databaseId,
    message: (marker) => ({ marker, body: text, about: "a test" }),
  };
}

const logins = ["reviewer"];
const merging = ({ pull, sha }) => ({ pull, sha, base: "main", graded: "high" });

async function queueable({ sim, openPull }) {
  sim.setRules(REPO, { mergeQueue: true });
  sim.holdMergeQueue(REPO);
  return openPull();
}

/**
 * For each kind of command: brings the forge to where its effect is absent, and returns its fields. `shownBy` names the
 * item or the branch whose state tree shows the effect, if that is not the issue's.
 */
export const CASES = {
  "github.addLabel": ({ issue, label }) => ({ issue, label }),
  async "github.removeLabel"({ forge, issue, label }) {
    await forge.addLabel(issue, label);
    return { issue, label };
  },
  "github.assign": ({ issue }) => ({ issue, logins }),
  async "github.unassign"({ forge, issue }) {
    await forge.addAssignees(issue, logins);
    return { issue, logins };
  },
  "github.setStatus": ({ nodeId, status }) => ({ nodeId, project: 1, field: "Status", status }),
  "github.editBody"({ issue, text }) {
    const edits = [{ kind: "history", iteration: 1, phase: "land", action: text, sha: null }];
    return { issue, edits, expected: predictBody(text, edits) };
  },
  "github.closeIssue": ({ issue }) => ({ issue, as: "completed" }),
  async "github.reopenIssue"({ forge, issue }) {
    await forge.setIssueState(issue, "completed");
    return { issue };
  },
  "github.createIssue": ({ text, databaseId }) => ({
    marker: "phase",
    title: text,
    body: text,
    parent: databaseId,
  }),
  async "github.addBlocker"({ forge, issue, text, databaseId, read }) {
    await forge.createIssue({ title: text, body: text, labels: [], parent: databaseId });
    const [phase] = (await read()).issue.subIssues;
    return { issue, blocker: phase.number, blockerId: phase.databaseId };
  },

  "github.comment": ({ issue, message }) => ({ issue, ...message("note") }),
  "github.react": async ({ forge, issue, text }) => ({
    subjectId: await forge.comment(issue, text),
    to: "it",
  }),
  "github.editComment": async ({ forge, issue, text, message }) => ({
    commentId: await forge.comment(issue, withMarker(text, "before")),
    ...message("after"),
  }),
  "github.deleteComment": async ({ forge, issue, text }) => ({
    commentId: await forge.comment(issue, withMarker(text, "note")),
    marker: "note",
    on: "issue",
  }),
  async "github.commentOnDiscussion"({ world, text, message }) {
    const { id, number } = await openDiscussion(world, text);
    const shownBy = { item: itemId({ repo: REPO, kind: "discussion", number }), branch: null };
    return { shownBy, nodeId: id, replyTo: null, ...message("answer") };
  },
  async "github.replyToThread"({ world, file, read, openPull, message }) {
    const { pull, sha } = await openPull();
    await world.rest("POST", `/pulls/${pull}/comments`, {
      body: "Why?",
      commit_id: sha,
      path: file,
      line: 1,
    });
    return { threadId: (await read()).pull.threads[0].id, ...message("reply") };
  },

  "git.createBranch": ({ branch, base }) => ({ branch, sha: base }),
  "git.deleteBranch": ({ branch, commit }) => ({ branch, sha: commit(), losesWork: false }),
  async "git.push"({ world, forge, git, item, branch, base, file, text }) {
    await forge.moveBranch(branch, null, base);
    const worktree = await git.checkout("test", { base, mergeParent: null, carry: null });
    writeFileSync(join(worktree.path, file), text);
    const { patch: bytes, tree } = await worktree.capture();
    const patch = await world.store.putBlob(item, bytes);
    return { branch, base, mergeParent: null, patch, tree, message: text, mustSign: false };
  },
  async "git.unpush"({ branch, base, commit, read }) {
    commit();
    return { branch, base, tree: (await read()).branch.head.tree };
  },
  async "git.pushTrain"({ git, issue, base, commit, method, text }) {
    const [branch, heads] = [`agent002/${issue}`, [commit()]];
    const { tree } = (await git.bundle(base, heads)).steps[0];
    const train = { branch, replaces: null, base, heads, tree, keepsHistory: method === "merge" };
    return { shownBy: { branch }, ...train, message: text, mustSign: false };
  },

  "github.openPull"({ commit, opening }) {
    commit();
    return { ...opening, draft: true };
  },
  async "github.closePull"({ branch, openPull }) {
    await openPull();
    return { head: branch, losesWork: true };
  },
  "github.describePull": async ({ openPull }) => ({
    pull: (await openPull()).pull,
    marker: "description-1",
    body: "<!-- checkweigh:begin -->\n\nWhy.\n\n<!-- checkweigh:description-1 -->",
  }),
  async "github.setDraft"({ openPull }) {
    const { pull, nodeId } = await openPull(true);
    return { pull, nodeId, draft: false };
  },
  "github.requestReviews": async ({ openPull }) => ({ pull: (await openPull()).pull, reviewers: logins }),
  async "github.withdrawReviews"({ forge, openPull }) {
    const { pull } = await openPull();
    await forge.requestReviews(pull, logins);
    return { pull, reviewers: logins };
  },
  async "github.rerunChecks"({ openPull }) {
    const [failed] = (await openPull()).checks;
    return { runId: failed.actions.runId, checkIds: [failed.id], names: ["ci"] };
  },

  async "github.updateBranch"({ sim, file, text, openPull }) {
    const { pull, sha } = await openPull();
    sim.commit(REPO, { files: { [`base-${file}`]: text } });
    return { pull, head: sha, base: "main" };
  },
  async "github.enqueue"(staged) {
    const opened = await queueable(staged);
    return { ...merging(opened), nodeId: opened.nodeId };
  },
  async "github.dequeue"(staged) {
    const { pull, sha, nodeId } = await queueable(staged);
    await staged.forge.enqueue(nodeId, sha);
    return { pull, nodeId };
  },
  "github.merge": async ({ openPull, method }) => ({ ...merging(await openPull()), method }),
};
