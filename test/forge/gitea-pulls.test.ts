import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { BrokenPolicy, Refused, Unavailable } from "@checkweigh/engine";
import { createGitea } from "@checkweigh/gitea";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { addRunner, WORKFLOW } from "../gitea/runner";
import { withoutGitea } from "../gitea/server";
import { resolveThread } from "./gitea-scratch";
import { nextSecond, PATIENTLY, SLOW, times, useGitea } from "./gitea-site";

describe.skipIf(withoutGitea)("Gitea's adapter, with pull requests,", SLOW, () => {
  const site = useGitea();
  let shop;
  beforeAll(async () => {
    shop = await site.addRepository({ owner: "acme", isPrivate: true });
  });

  const seesPull = ({ pull }, number, expected) =>
    vi.waitFor(async () => expect(await pull(number)).toMatchObject(expected), PATIENTLY);
  const review = (who, number, event, fields = {}) =>
    shop.as(who, "POST", `/pulls/${number}/reviews`, { event, body: "Text", ...fields });

  /** A base of the test's own, so that its rules and merges concern no other. */
  async function addBase(name: string, rules?: object) {
    await shop.as("writer", "POST", "/branches", { new_branch_name: name });
    if (rules) await shop.as("admin", "POST", "/branch_protections", { rule_name: name, ...rules });
  }

  it.concurrent(
    "finds a branch's open pull request, not its old closed one, and each with its own head",
    async () => {
      const { repo, propose, pull } = shop;
      const old = await propose("again");
      await repo.updatePull(old.number, { state: "closed" });
      expect((await repo.readBranch("again")).pull).toMatchObject({ number: old.number, state: "closed" });
      const { number, sha } = await propose("again", { more: "x" });
      for (const reader of [repo, site.connect().repo(shop.name)])
        expect((await reader.readBranch("again")).pull).toMatchObject({
          number,
          state: "open",
          headSha: sha,
        });
      expect((await pull(old.number)).headSha).toBe(old.sha);

      await repo.moveBranch("again", sha, null);
      await seesPull(shop, number, { state: "closed" });
      expect(await repo.readBranch("again")).toMatchObject({ branch: null, pull: { number, headSha: sha } });
    },
  );

  it.concurrent(
    "reads a squash that Gitea pushed and never recorded as merged, and no lookalike",
    async () => {
      await addBase("cut-off");
      const { number, sha } = await shop.propose("squashed", { "cut.txt": "ours\n" }, "cut-off");
      const squash = async (path: string) => {
        const file = { branch: "cut-off", message: `Fix (#${number})`, content: btoa("ours\n") };
        return (await shop.as("writer", "POST", `/contents/${path}`, file)).commit.sha;
      };
      await squash("other.txt");
      expect(await shop.pull(number)).toMatchObject({ state: "open", mergeCommit: null });
      const merged = { state: "merged", mergeCommit: await squash("cut.txt"), headSha: sha };
      expect(await shop.pull(number)).toMatchObject(merged);

      await shop.repo.moveBranch("squashed", sha, null);
      await vi.waitFor(
        async () => expect((await shop.as("writer", "GET", `/pulls/${number}`)).state).toBe("closed"),
        PATIENTLY,
      );
      expect((await shop.repo.readBranch("squashed")).pull).toMatchObject(merged);
    },
  );

  it.concurrent("never takes a fork's pull request for a branch's", async () => {
    const { stranger } = site.users;
    const fork = (await stranger.api("POST", `/repos/${shop.name}/forks`, {})).full_name;
    const sha = await site.gitea.commit(stranger, fork, "agent001/7", { theirs: "x" });
    const { number } = await shop.as("stranger", "POST", "/pulls", {
      head: "stranger:agent001/7",
      base: "main",
      title: "Mine",
    });
    expect((await shop.repo.readBranch("agent001/7")).pull).toBeNull();
    expect(await shop.repo.readPull(number)).toMatchObject({
      ...{ branch: null, head: { name: "agent001/7", isFork: true } },
      ...{ pull: { headSha: sha }, author: { canWrite: false } },
    });
  });

  it.concurrent(
    "moves a branch back, lets one of two racers win, and names each commit's real tree",
    async () => {
      const { repo, push, as } = shop;
      const base = await repo.readBranchHead("main");
      const sha = await push("é/race#1", { "README.md": null, a: "a" });
      const hash = (kind, bytes) =>
        createHash("sha1").update(`${kind} ${bytes.length}\0`).update(bytes).digest();
      const tree = hash("tree", Buffer.concat([Buffer.from("100644 a\0"), hash("blob", "a")])).toString(
        "hex",
      );
      expect((await repo.readBranch("é/race#1")).branch.head).toEqual({ sha, tree, parents: [base] });

      const results = await Promise.allSettled(
        [base, sha].map((to) => repo.moveBranch("contested", null, to)),
      );
      const winner = results.findIndex(({ status }) => status === "fulfilled");
      expect(results[1 - winner].reason).toBeInstanceOf(Refused);
      expect(await repo.readBranchHead("contested")).toBe([base, sha][winner]);

      await expect(repo.moveBranch("é/race#1", "a".repeat(40), null)).rejects.toThrow(Refused);
      await expect(repo.moveBranch("a b", null, base)).rejects.toThrow(Refused);
      await repo.moveBranch("é/race#1", sha, base);
      expect(await repo.readBranchHead("é/race#1")).toBe(base);
      await as("admin", "POST", "/branch_protections", { rule_name: "é/**" });
      await expect(repo.moveBranch("é/race#1", base, sha)).rejects.toThrow(/refused to move/);
    },
  );

  it.concurrent("keeps a draft a draft when it is renamed, and shows no prefix", async () => {
    const { repo, propose, pull } = shop;
    const { number } = await propose("draft");
    await repo.setDraft((await pull(number)).nodeId, true);
    await repo.updatePull(number, { title: "Better" });
    expect(await pull(number)).toMatchObject({ isDraft: true, title: "Better", mergeState: "blocked" });
    await shop.as("writer", "PATCH", `/pulls/${number}`, { title: "Best" });
    await repo.updatePull(number, { title: "[wip] as its issue was called" });
    const { isDraft, timeline } = await pull(number);
    expect(isDraft).toBe(false);
    expect(timeline.map(({ kind }) => kind)).toEqual([
      "convertedToDraft",
      "renamed",
      "renamed",
      "markedReady",
      "renamed",
    ]);
  });

  it.concurrent("works out the reviews' decision, and tells a dismissal from a change of mind", async () => {
    await addBase("reviewed", { required_approvals: 1 });
    const { repo, propose, pull, as } = shop;
    const { number, sha } = await propose("reviewed-work", undefined, "reviewed");
    const states = async () => (await pull(number)).reviews.map(({ state }) => state);
    await repo.requestReviews(number, ["reviewer"]);
    await review("stranger", number, "APPROVED");
    await review("writer", number, "PENDING");
    expect(await pull(number)).toMatchObject({ reviewDecision: "required", mergeState: "blocked" });
    await seesPull(shop, number, { requestedReviewers: [{ name: "reviewer" }] });

    await review("reviewer", number, "REQUEST_CHANGES");
    expect(await pull(number)).toMatchObject({ reviewDecision: "changesRequested", requestedReviewers: [] });
    const approval = await review("reviewer", number, "APPROVED");
    await seesPull(shop, number, { reviewDecision: "approved", mergeState: "clean" });
    expect(await states()).toEqual(["approved", "changesRequested", "approved"]);
    await as("admin", "POST", `/pulls/${number}/reviews/${approval.id}/dismissals`, { message: "No" });
    expect(await states()).toEqual(["approved", "changesRequested", "dismissed"]);
    await vi.waitFor(
      () => expect(repo.merge(number, { sha, method: "squash" })).rejects.toThrow(/approvals/),
      PATIENTLY,
    );
    await review("operator", number, "PENDING");
    expect(await pull(number)).toMatchObject({ reviewDecision: "required", hasDraftReview: true });
  });

  it.concurrent(
    "keeps threads on one line apart, and reads a timeline whose pages would be short",
    async ({ onTestFinished }) => {
      const { propose, push } = shop;
      const repo = site.connect(["reviewer"]).repo(shop.name);
      const read = async () => (await repo.readPull(number)).pull;
      const { number } = await propose("threads", { "README.md": "new\n" });
      const on = (body, place = { new_position: 1 }) => ({ path: "README.md", body, ...place });
      await review("reviewer", number, "COMMENT", {
        comments: [on("First"), on("Old side", { old_position: 1 })],
      });
      const [first, oldSide] = (await read()).threads;
      await nextSecond();
      await resolveThread(site, shop.name, first.id);
      await review("reviewer", number, "COMMENT", { comments: [on("Second")] });
      await repo.replyToThread(first.id, "To the first");
      await repo.replyToThread(oldSide.id, "To the old side");
      await push("threads", { "README.md": "newer\n" });
      await vi.waitFor(
        async () => expect((await shop.as("writer", "GET", `/pulls/${number}/reviews`))[0].stale).toBe(true),
        PATIENTLY,
      );
      const writers = { author: { canWrite: true }, editedAt: null };
      expect((await read()).threads).toMatchObject([
        { line: 1, isResolved: true, comments: [{ body: "First", ...writers }, { body: "To the first" }] },
        { line: null, comments: [{ body: "Old side" }, { body: "To the old side" }] },
        { line: 1, isResolved: false, comments: [{ body: "Second", ...writers }] },
      ]);

      await repo.addLabel(number, "last");
      expect(
        (await shop.as("writer", "GET", `/issues/${number}/timeline?limit=3&page=1`)).length,
      ).toBeLessThan(3);
      for (const reader of [repo, await withPagedTimelines(onTestFinished)])
        expect((await reader.readLinked(number)).timeline).toMatchObject([
          { kind: "labeled", subject: "last" },
        ]);
    },
  );

  /** As Forgejo gives them. Pages of one entry make some in the middle empty. */
  async function withPagedTimelines(onTestFinished) {
    const proxy = createServer(async ({ url, headers: { authorization } }, response) => {
      const address = new URL(site.gitea.url + url);
      const page = address.searchParams.get("page") ?? 1;
      if (address.pathname.endsWith("/timeline")) address.search = `limit=1&page=${page}`;
      const reply = await fetch(address, { headers: { authorization } });
      response.writeHead(reply.status).end(await reply.text());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close().closeAllConnections());
    const url = `http://127.0.0.1:${proxy.address().port}`;
    return createGitea({ url, token: () => site.token, writers: () => [] }).repo(shop.name);
  }

  it.concurrent(
    "matches required checks as globs, reads past 50, and agrees with Gitea on when they are met",
    async () => {
      const { repo, as, propose, pull } = await site.addRepository();
      const { number, sha } = await propose("work");
      const contexts = ["ci/*", "{lint,style} (fast)", "deploy"];
      await as("admin", "POST", "/branch_protections", {
        rule_name: "main",
        enable_status_check: true,
        status_check_contexts: contexts,
      });
      const report = (context, state) => as("writer", "POST", `/statuses/${sha}`, { context, state });
      const required = async () => (await repo.readBranch("work")).repository.rules.requiredChecks;
      expect(await required()).toEqual(contexts);
      expect((await repo.readBase("main")).rules.requiredChecks).toEqual(["deploy"]);

      await report("ci/unit/slow", "failure");
      await times(50, (index) => report(`other ${index}`, index ? "success" : "error"));
      await report("lint (fast)", "skipped");
      await report("deploy", "warning");
      expect(await required()).toEqual(["ci/unit/slow", "lint (fast)", "deploy"]);
      await vi.waitFor(
        () => expect(repo.merge(number, { sha, method: "merge" })).rejects.toThrow(Refused),
        PATIENTLY,
      );
      const { mergeState, checks } = await pull(number);
      expect([mergeState, checks.length]).toEqual(["blocked", 53]);

      const watch = { readyLabel: "ready", pulls: [number] };
      let { changes, cursor } = await repo.poll(null, watch);
      while (changes.length > 0)
        ({ changes, cursor } = await nextSecond().then(() => repo.poll(cursor, watch)));
      await report("ci/unit/slow", "success");
      expect((await repo.poll(cursor, watch)).changes).toEqual([{ kind: "pull", number }]);
      await seesPull({ pull }, number, { mergeState: "unstable" });
      await vi.waitFor(() => repo.merge(number, { sha, method: "merge" }), PATIENTLY);

      const next = await propose("next", { "src/a.txt": "a" });
      expect((await pull(next.number)).checkSigns.recentPulls).toMatchObject([
        { ran: expect.arrayContaining(["ci/unit/slow", "deploy"]), areas: [""] },
      ]);
    },
  );

  it.concurrent(
    "learns from a refusal that a branch must be up to date, and names a blocker that stops a merge",
    async () => {
      await addBase("strict", { block_on_outdated_branch: true, enable_push: true });
      const { repo, propose, push, file, issue } = shop;
      // The base moves first. Gitea learns of a later push in the background, and until then it would merge.
      await push("strict", { other: "x" });
      const { number, sha } = await propose("strict-work", undefined, "strict");
      await shop.as("writer", "POST", `/statuses/${sha}`, { context: "build", state: "success" });
      const isStrict = async (reader) => (await reader.readBase("strict")).rules.requireUpToDate;
      const admin = site.connect([], site.gitea.admin.token).repo(shop.name);
      expect([await isStrict(repo), await isStrict(admin)]).toEqual([false, true]);
      await vi.waitFor(
        () => expect(repo.merge(number, { sha, method: "squash" })).rejects.toThrow(/up to date/),
        PATIENTLY,
      );
      expect(await isStrict(repo)).toBe(true);

      await repo.updateBranch(number, sha);
      const updated = await repo.readBranchHead("strict-work");
      await expect(repo.updateBranch(number, updated)).rejects.toThrow(Refused);
      const blocker = await issue(await file());
      await repo.addBlocker(number, blocker.databaseId);
      const merge = async () =>
        repo.merge(number, { sha: await repo.readBranchHead("strict-work"), method: "rebase" });
      await seesPull(shop, number, {
        mergeState: "blocked",
        blockedBy: [{ number: blocker.number }],
        checkSigns: { earlier: ["build"] },
      });
      await vi.waitFor(() => expect(merge()).rejects.toThrow(`depends on #${blocker.number}.`), PATIENTLY);
      await repo.setIssueState(blocker.number, "completed");
      await vi.waitFor(merge, PATIENTLY);
      await expect(merge()).rejects.toThrow(/merged already/);
    },
  );

  it.concurrent("reads a private repository's jobs, whose logs Gitea gives only to an owner", async () => {
    const { name, repo, push } = await site.addRepository({ isPrivate: true });
    const runner = await addRunner(site.gitea, name);
    await push("main", { ...WORKFLOW, ".gitea/PULL_REQUEST_TEMPLATE.md": "Why?", ".checkweigh.yml": "" });
    const sees = (status) =>
      vi.waitFor(async () => {
        const repository = await repo.readRepository();
        expect(repository.baseChecks).toMatchObject([{ name: "ci / test", status }]);
        return repository;
      }, PATIENTLY);
    expect(await sees("queued")).toMatchObject({ hasCiFiles: true, pullTemplate: "Why?", policyText: "" });
    await runner.finishJob("cancelled", "Stopped");
    const [{ actions, url }] = (await sees("cancelled")).baseChecks;
    expect(url).toBe(`${site.gitea.url}/${name}/actions/runs/1/jobs/0`);
    const owner = site.connect([], site.users.writer.token).repo(name);
    expect(await owner.readJobLog(actions.jobId)).toContain("Stopped");
    expect(await repo.readJobLog(actions.jobId)).toBeNull();
  });

  it.concurrent("reads what a repository's settings allow, and takes no folder for a policy", async () => {
    const { repo, as, push } = await site.addRepository();
    const settings = { has_pull_requests: true, allow_squash_merge: false, has_issues: true };
    await as("writer", "PATCH", "", { ...settings, internal_tracker: { enable_issue_dependencies: false } });
    await as("writer", "POST", "/branch_protections", {
      ...{ rule_name: "main", enable_push: true, required_approvals: 3 },
      ...{ enable_merge_whitelist: true, merge_whitelist_usernames: ["writer"] },
    });
    expect(await repo.readRepository()).toMatchObject({
      capabilities: { subIssues: false, switchedOff: { subIssues: "Enable Dependencies" } },
      rules: {
        mergeMethods: ["merge", "rebase"],
        restricted: "barred",
        requiredApprovals: 3,
        otherWriters: 2,
      },
    });
    await push("main", { ".checkweigh.yml/inside": "x" });
    await expect(repo.readRepository()).rejects.toThrow(BrokenPolicy);
  });

  it.concurrent("gives a header with which LFS objects may be uploaded", async () => {
    const { url, authorization } = await shop.repo.remote();
    const type = "application/vnd.git-lfs+json";
    const response = await fetch(`${url}/info/lfs/objects/batch`, {
      method: "POST",
      headers: { authorization, accept: type, "content-type": type },
      body: JSON.stringify({ operation: "upload", objects: [{ oid: "a".repeat(64), size: 1 }] }),
    });
    expect((await response.json()).objects).toMatchObject([
      { actions: { upload: { href: expect.any(String) } } },
    ]);
  });

  // Not at once with the others, since it sets the clock.
  it("takes a pull request that cannot merge for one being checked, until that has lasted", async () => {
    await addBase("moving");
    const { repo, propose, push, pull } = shop;
    const { number, sha } = await propose("clash", { clash: "ours" }, "moving");
    await push("moving", { clash: "theirs" });
    // Until the push has been noticed, Gitea still says that it can merge.
    await seesPull(shop, number, { mergeState: "unknown" });
    await expect(repo.merge(number, { sha, method: "squash" })).rejects.toThrow(Unavailable);
    await expect(repo.updateBranch(number, sha)).rejects.toThrow(Refused);
    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
    try {
      expect((await pull(number)).mergeState).toBe("dirty");
      await expect(repo.merge(number, { sha, method: "squash" })).rejects.toThrow(/conflicts with moving/);
    } finally {
      later.mockRestore();
    }
  });
});
