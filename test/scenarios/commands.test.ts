import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  COMMAND_KINDS,
  compareTrees,
  DEFAULT_POLICY,
  isInEffect,
  issueId,
  itemId,
  itemStream,
  kindOf,
  predict,
  predictBody,
} from "@checkweigh/domain";
import fc from "fast-check";
import { expect, it } from "vitest";
import { handle } from "../../packages/engine/src/commands/handlers";
import { gitOf } from "../../packages/engine/src/engine";
import { openDiscussion } from "./world/discussions";
import { createWorld, REPO } from "./world/world";

const LOCAL = ["agent.run", "git.removeWorktree"];

const sample = fc.record({
  label: fc.constantFrom("route:review", "needs review", "a/b?c#d", "100%", "バグ"),
  text: fc.string({ unit: "grapheme", minLength: 1, maxLength: 30 }).map((text) => `Text ${text}.`),
  status: fc.constantFrom("Ready", "In progress", "Done"),
  method: fc.constantFrom("squash", "merge", "rebase"),
});

/** One command of each kind, in an order that leaves the next one's effect absent. */
async function* everyCommand(world, { label, text, status, method }, project) {
  const { sim, engine } = world;
  const github = engine.forge.repo(REPO);
  const issue = await world.file({ labels: [], body: text });
  const branch = `agent001/${issue}`;
  const read = () => github.readIssue(issue, { branch, projects: false });
  const { repository, ...first } = await read();
  const base = repository.defaultSha;
  const message = (marker) => ({ marker, body: text, about: "a test" });
  const on = (kind, fields) => ({ item: issueId(REPO, issue), branch, command: { kind, ...fields } });

  yield on("github.addLabel", { issue, label });
  yield on("github.removeLabel", { issue, label });
  yield on("github.assign", { issue, logins: ["reviewer"] });
  yield on("github.unassign", { issue, logins: ["reviewer"] });
  yield on("github.setStatus", { nodeId: first.issue.nodeId, project, field: "Status", status });
  const edits = [{ kind: "history", iteration: 1, phase: "land", action: text, sha: null }];
  yield on("github.editBody", { issue, edits, expected: predictBody(text, edits) });
  yield on("github.closeIssue", { issue, as: "completed" });
  yield on("github.reopenIssue", { issue });
  yield on("github.createIssue", {
    marker: "phase",
    title: text,
    body: text,
    parent: first.issue.databaseId,
  });
  const [phase] = (await read()).issue.subIssues;
  yield on("github.addBlocker", { issue, blocker: phase.number, blockerId: phase.databaseId });
  yield on("github.comment", { issue, ...message("note") });
  const [comment] = (await read()).issue.comments;
  yield on("github.react", { subjectId: comment.id, to: "it" });
  yield on("github.deleteComment", { commentId: comment.id, marker: "note", on: "issue" });

  yield on("git.createBranch", { branch, sha: base });
  const worktree = await gitOf(engine, REPO).checkout("test", { base, mergeParent: null, carry: null });
  writeFileSync(join(worktree.path, `${issue}.txt`), text);
  const { patch: bytes, tree } = await worktree.capture();
  const patch = await world.store.putBlob(issueId(REPO, issue), bytes);
  yield on("git.push", { branch, base, mergeParent: null, patch, tree, message: text, mustSign: false });
  yield on("git.unpush", { branch, base, tree });

  const head = sim.commit(REPO, { branch, files: { [`${issue}.txt`]: text } });
  const { tree: bundled } = (await gitOf(engine, REPO).bundle(base, [head])).steps[0];
  const train = { branch: `agent002/${issue}`, replaces: null, base, heads: [head], tree: bundled };
  yield {
    ...on("git.pushTrain", { ...train, keepsHistory: method === "merge", message: text, mustSign: false }),
    branch: train.branch,
  };
  const opening = { head: branch, base: "main", title: text, body: text, draft: true };
  yield on("github.openPull", opening);
  yield on("github.closePull", { head: branch, losesWork: true });
  const pull = await github.openPull(opening);
  await sim.idle();
  const { nodeId, checks } = (await read()).pull;
  const body = "<!-- checkweigh:begin -->\n\nWhy.\n\n<!-- checkweigh:description-1 -->";
  yield on("github.describePull", { pull, marker: "description-1", body });
  yield on("github.setDraft", { pull, nodeId, draft: false });
  yield on("github.requestReviews", { pull, reviewers: ["reviewer"] });
  yield on("github.withdrawReviews", { pull, reviewers: ["reviewer"] });
  yield on("github.rerunChecks", { runId: checks[0].actions.runId, checkIds: [checks[0].id], names: ["ci"] });
  const remark = { body: "Why?", commit_id: head, path: `${issue}.txt`, line: 1 };
  await world.rest("POST", `/pulls/${pull}/comments`, remark);
  yield on("github.replyToThread", { threadId: (await read()).pull.threads[0].id, ...message("reply") });
  sim.commit(REPO, { files: { [`base-${issue}.txt`]: text } });
  yield on("github.updateBranch", { pull, head, base: "main" });

  const target = { pull, sha: (await read()).pull.headSha, base: "main", graded: "high" };
  sim.setRules(REPO, { mergeQueue: true });
  sim.holdMergeQueue(REPO);
  yield on("github.enqueue", { ...target, nodeId });
  yield on("github.dequeue", { pull, nodeId });
  sim.setRules(REPO, null);
  yield on("github.merge", { ...target, method });
  yield on("git.deleteBranch", { branch, sha: target.sha, losesWork: false });

  const { id, number } = await openDiscussion(world, text);
  yield {
    item: itemId({ repo: REPO, kind: "discussion", number }),
    command: { kind: "github.commentOnDiscussion", nodeId: id, replyTo: null, ...message("answer") },
  };
}

it("predicts every command: its write is accepted, and a dropped write is rejected", async () => {
  const world = await createWorld({
    ci: ({ attempt }) => [{ name: "ci", conclusion: attempt === 1 ? "failure" : "success", log: "A log." }],
  });
  const { sim, engine } = world;
  const github = engine.forge.repo(REPO);
  sim.addUser("reviewer", "write");
  sim.createProject({ owner: "acme", fields: { Status: ["Ready", "In Progress", "Done"] } });
  const policy = { ...DEFAULT_POLICY, project: { number: 1, field: "Status" } };

  async function check({ item, branch, command }) {
    const state = itemStream.initialState(item);
    const look = async () => {
      const { number } = state.key;
      const reading = branch
        ? await github.readIssue(number, { branch, projects: true })
        : { ...(await github.readDiscussion(number)), recentIssues: [] };
      return kindOf(state.key).tree(reading, state, policy);
    };
    const step = { plannedAt: engine.clock.now(), input: { mark: { editedAt: null } } };
    const execute = () => handle(command, { engine, state, step });
    const before = await look();
    const outcomes = predict([command], before);
    expect(isInEffect(command, before), `${command.kind}, before`).toBe(false);

    const drop = sim.inject({ when: ({ isWrite }) => isWrite, effect: "drop", times: 100 });
    // Where one write rests on another, GitHub refuses the second.
    await execute().catch((error) => expect(error.name, error.message).toBe("Refused"));
    drop.remove();
    expect(drop.hits, `${command.kind}, writes`).toBeGreaterThan(0);
    expect(compareTrees(outcomes, await look()).pass, `${command.kind}, dropped`).toBe(false);

    await execute();
    await sim.idle();
    expect(compareTrees(outcomes, await look()).bestMatch.diffs, command.kind).toEqual([]);
  }

  await fc.assert(
    fc.asyncProperty(sample, async (values) => {
      const covered = [...LOCAL];
      for await (const one of everyCommand(world, values, 1)) {
        await check(one);
        covered.push(one.command.kind);
      }
      expect(covered.sort()).toEqual(COMMAND_KINDS.toSorted());
    }),
    { seed: 3, numRuns: 6, endOnFailure: true },
  );
});
