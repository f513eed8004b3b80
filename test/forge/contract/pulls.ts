import { Gone, Refused } from "@checkweigh/engine";
import { expect } from "vitest";
import { BRANCH, openPull, readIssue, readPull, type Case } from "./scratch";

const objection = { body: "No", path: "fix.txt", remark: "Why?" };

export const PULL_CASES: Case[] = [
  {
    name: "opens a branch's pull request once, describes it and closes it",
    async run(given) {
      const { repo } = given;
      const { sha, number } = await openPull(given);
      expect(
        await repo.openPull({ head: BRANCH, base: "trunk", title: "Again", body: "", draft: false }),
      ).toBe(number);
      await repo.updatePull(number, { title: "Fix it", body: "Fixes #1" });
      expect(await repo.readPullBody(number)).toBe("Fixes #1");
      await repo.updatePull(number, { state: "closed" });
      expect(await readPull(given)).toMatchObject({
        ...{ number, title: "Fix it", body: "Fixes #1", base: "trunk" },
        ...{ headSha: sha, state: "closed", checks: [] },
      });
    },
  },
  {
    name: "reads a pull request by its number, a base by its name, and whether a branch is another's base",
    async run(given) {
      const { repo, push } = given;
      const { sha, number } = await openPull(given);
      expect((await repo.readBranch(BRANCH)).branch.isTargeted).toBeFalsy();
      await push("stacked", { "more.txt": "more\n" });
      await repo.openPull({ head: "stacked", base: BRANCH, title: "More", body: "", draft: false });
      await given.settle();

      expect(await repo.readPull(number)).toMatchObject({
        pull: { number, headSha: sha },
        author: { isViewer: true },
        head: { name: BRANCH, isFork: false, isProtected: false },
        branch: { head: { sha }, isTargeted: true },
      });
      await expect(repo.readPull(1)).rejects.toThrow(Gone);
      expect(await repo.readBase(BRANCH)).toMatchObject({ name: BRANCH, sha, rules: { requiredChecks: [] } });
      expect(await repo.readBase("nowhere")).toBeNull();
    },
  },
  {
    name: "merges no draft, and marks one ready",
    needs: "drafts",
    async run(given) {
      const { sha, number } = await openPull(given, true);
      const { nodeId, isDraft } = await readPull(given);
      expect(isDraft).toBe(true);
      await expect(given.repo.merge(number, { sha, method: "squash" })).rejects.toThrow(Refused);
      await given.repo.setDraft(nodeId, false);
      expect(await readPull(given)).toMatchObject({ isDraft: false, timeline: [{ kind: "markedReady" }] });
    },
  },
  {
    name: "asks for reviews, withdraws a request, and reads a review with its commit",
    async run(given) {
      const { repo, logins } = given;
      const { sha, number } = await openPull(given);
      await repo.requestReviews(number, [logins.reviewer, logins.writer]);
      await repo.withdrawReviewRequests(number, [logins.writer]);
      expect((await readPull(given)).requestedReviewers).toEqual([
        { name: logins.reviewer, asCodeOwner: false },
      ]);
      await given.requestChanges(number, objection);
      const pull = await readPull(given);
      expect(pull.reviews[0]).toMatchObject({
        state: "changesRequested",
        commit: sha,
        author: { canWrite: true },
      });
      const remark = given.forge.capabilities.threads ? pull.threads[0].comments[0] : pull.reviews[0];
      expect(remark.body).toContain(objection.remark);
    },
  },
  {
    name: "answers in a review's thread, and sees it resolved",
    needs: "threads",
    async run(given) {
      const { repo } = given;
      await given.requestChanges((await openPull(given)).number, objection);
      const [thread] = (await readPull(given)).threads;
      await repo.deleteComment(await repo.replyToThread(thread.id, "Doubled"), "thread");
      const id = await repo.replyToThread(thread.id, "Fixed");
      await given.resolveThread(thread.id);
      expect((await readPull(given)).threads).toMatchObject([
        { path: "fix.txt", line: 1, isResolved: true, comments: [{ body: "Why?" }, { id }] },
      ]);
    },
  },
  {
    name: "updates a branch and merges it only from the commit that was named, which closes its issue",
    async run(given) {
      const { repo } = given;
      const { sha, number } = await openPull(given);
      const base = await given.push("trunk", { other: "x" });
      await expect(repo.updateBranch(number, base)).rejects.toThrow(Refused);
      await repo.updateBranch(number, sha);
      await given.settle();
      await expect(repo.merge(number, { sha, method: "squash" })).rejects.toThrow(Refused);
      await repo.merge(number, { sha: await repo.readBranchHead(BRANCH), method: "squash" });
      expect(await readPull(given)).toMatchObject({
        state: "merged",
        mergeCommit: await repo.readBranchHead("trunk"),
      });
      expect(await given.readFile("trunk", "fix.txt")).toBe("fixed\n");
      expect((await readIssue(given)).state).toBe("closed");
    },
  },
  {
    name: "reads jobs and statuses, and the last megabyte of a job's log",
    async run(given) {
      await given.addFlakyJob(`${"x".repeat(2 ** 20)}\nBoom`);
      await given.reportPendingStatus((await openPull(given)).sha, "deploy");
      const { checks } = await readPull(given);
      expect(checks).toMatchObject([
        { name: "test", status: "failed" },
        { name: "deploy", status: "pending", actions: null },
      ]);
      const tail = await given.repo.readJobLog(checks[0].actions.jobId);
      expect([tail.length, tail.includes("Boom")]).toEqual([2 ** 20, true]);
      expect(await given.repo.readJobLog("999999")).toBeNull();
    },
  },
  {
    name: "runs a failed job again, and shows only its latest attempt",
    needs: "rerun",
    async run(given) {
      await given.addFlakyJob("Boom");
      await given.reportPendingStatus((await openPull(given)).sha, "deploy");
      const [failed, status] = (await readPull(given)).checks;
      await given.repo.rerunFailedJobs(failed.actions.runId);
      const { checks } = await readPull(given);
      expect(checks).toMatchObject([{ name: "test", status: "passed" }, status]);
      expect(checks[0].id).not.toBe(failed.id);
    },
  },
  {
    name: "queues only the commit that was named, and leaves the queue",
    needs: "queue",
    async run(given) {
      const { repo } = given;
      await given.requireQueue();
      const { sha } = await openPull(given);
      const { nodeId } = await readPull(given);
      await expect(repo.enqueue(nodeId, await repo.readBranchHead("trunk"))).rejects.toThrow(Refused);
      await repo.enqueue(nodeId, sha);
      expect((await readPull(given)).isQueued).toBe(true);
      await repo.dequeue(nodeId);
      await repo.dequeue(nodeId);
      expect(await readPull(given)).toMatchObject({ isQueued: false, timeline: [{ kind: "dequeued" }] });
    },
  },
];
