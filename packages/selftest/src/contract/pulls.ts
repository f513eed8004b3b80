import { Gone, Refused } from "@checkweigh/engine";
import { eventually, expectFailure, expectLike, present, sees } from "../expect";
import { headOf, openPull, readPull, seesIssue, seesPull, untilTried, type Case, type Given } from "../given";
import { filed, titled } from "../marks";

const objection = { body: "No", remark: "Why?" };

export const PULL_CASES: Case[] = [
  {
    name: "opens a branch's pull request once, describes it and closes it",
    async run(given: Given): Promise<void> {
      const { repo, branch: head, defaultBranch: base } = given;
      const { headSha, number } = await openPull(given);
      expectLike(await repo.openPull({ head, base, title: titled("Again"), body: "", draft: false }), number);
      const description = { title: titled("Fix it"), body: `Fixes #${given.issue}` };
      await repo.updatePull(number, description);
      await sees(given, () => repo.readPullBody(number), description.body);
      await repo.updatePull(number, { state: "closed" });
      await seesPull(given, { number, ...description, base, headSha, state: "closed", checks: [] });
    },
  },
  {
    name: "reads a pull request by its number, a base by its name, and whether a branch is another's base",
    async run(given: Given): Promise<void> {
      const { repo, branch, issue } = given;
      const { headSha: sha, number } = await openPull(given);
      expectLike(Boolean((await repo.readBranch(branch)).branch?.isTargeted), false);
      const head = filed(`${issue}-stacked`);
      await given.push(head, { [filed(`${issue}-more.txt`)]: "more\n" });
      await repo.openPull({ head, base: branch, title: titled("More"), body: "", draft: false });

      await sees(given, () => repo.readPull(number), {
        pull: { number, headSha: sha },
        author: { isViewer: true },
        head: { name: branch, isFork: false, isProtected: false },
        branch: { head: { sha }, isTargeted: true },
      });
      await expectFailure("Reading an issue as a pull request", repo.readPull(issue), Gone);
      await sees(given, () => repo.readBase(branch), { name: branch, sha, rules: { requiredChecks: [] } });
      await sees(given, async () => (await repo.readLine(branch))[0], { sha });
      expectLike([await repo.readBase(filed("nowhere")), await repo.readLine(filed("nowhere"))], [null, []]);
    },
  },
  {
    name: "merges no draft, and marks one ready",
    needs: ["drafts"],
    async run(given: Given): Promise<void> {
      const { repo, method } = given;
      const { headSha: sha, number, nodeId, isDraft } = await openPull(given, { draft: true });
      expectLike({ isDraft }, { isDraft: true });
      await expectFailure("Merging a draft", repo.merge(number, { sha, method }), Refused);
      await repo.setDraft(nodeId, false);
      await seesPull(given, { isDraft: false, timeline: [{ kind: "markedReady" }] });
    },
  },
  {
    name: "asks for reviews, withdraws a request, and reads a review with its commit",
    needs: ["reviews"],
    async run(given: Given): Promise<void> {
      const { repo, logins, forge } = given;
      const { headSha, number } = await openPull(given);
      await repo.requestReviews(number, [logins.reviewer, logins.writer]);
      await repo.withdrawReviewRequests(number, [logins.writer]);
      await seesPull(given, { requestedReviewers: [{ name: logins.reviewer, asCodeOwner: false }] });
      await given.requestChanges(number, { ...objection, path: given.file });
      await eventually(given, async () => {
        const { reviews, threads } = await readPull(given);
        expectLike(reviews[0], { state: "changesRequested", commit: headSha, author: { canWrite: true } });
        const remark = forge.capabilities.threads ? threads[0]?.comments[0] : reviews[0];
        present(remark?.body.includes(objection.remark) || null, "remark on a line");
      });
    },
  },
  {
    name: "answers in a review's thread, and sees it resolved",
    needs: ["threads", "reviews", "resolving"],
    async run(given: Given): Promise<void> {
      const { repo, file: path } = given;
      await given.requestChanges((await openPull(given)).number, { ...objection, path });
      const thread = present((await seesPull(given, { threads: [{ path }] })).threads[0], "thread");
      await repo.deleteComment(await repo.replyToThread(thread.id, "Doubled"), "thread");
      const id = await repo.replyToThread(thread.id, "Fixed");
      await given.resolveThread(thread.id);
      await seesPull(given, {
        threads: [{ path, line: 1, isResolved: true, comments: [{ body: objection.remark }, { id }] }],
      });
    },
  },
  {
    name: "updates a branch and merges it only from the commit that was named, which closes its issue",
    async run(given: Given): Promise<void> {
      const { repo, defaultBranch, method } = given;
      const { headSha: sha, number } = await openPull(given);
      const base = await given.push(defaultBranch, { [filed(`${given.issue}-other.txt`)]: "x" });
      await untilTried(given);
      await expectFailure("Updating from another head", repo.updateBranch(number, base), Refused);
      await repo.updateBranch(number, sha);
      const { headSha } = await untilTried(given, sha);
      await expectFailure("Merging a former head", repo.merge(number, { sha, method }), Refused);
      // The forge may have begun to try the new head once more, and is unavailable for a merge until it has.
      await eventually(given, () => repo.merge(number, { sha: headSha, method }));
      const { mergeCommit } = await seesPull(given, { state: "merged" });
      await sees(given, () => headOf(given, defaultBranch), mergeCommit);
      await sees(given, () => given.readFile(defaultBranch, given.file), "fixed\n");
      await seesIssue(given, { state: "closed" });
    },
  },
];
