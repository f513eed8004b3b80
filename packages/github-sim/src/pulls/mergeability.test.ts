import { expect, it } from "vitest";
import { installationToken, openShop, SHOP } from "../testing/shop";

async function protectedShop(rules, options) {
  const shop = await openShop(options);
  shop.sim.setRules(SHOP, rules);
  return {
    ...shop,
    reviewer: shop.sim.addUser("reviewer", "write"),
    merge: async (body) => (await shop.call("PUT /pulls/1/merge", body)).body.message,
    pull: async (fields, number = 1) =>
      (await shop.query(`pullRequest(number: ${number}) { ${fields} }`)).pullRequest,
  };
}

it("requires checks on the latest commit of an up-to-date branch", async () => {
  const { sim, call, get, openPull, merge, pull } = await protectedShop({
    requiredChecks: ["test"],
    strict: true,
  });
  const report = async (state) =>
    call(`POST /statuses/${(await get("/pulls/1")).head.sha}`, { context: "test", state });
  await openPull("topic", { a: "" });
  expect(await merge()).toMatch(/"test" is expected/);
  await report("success");
  sim.commit(SHOP, { files: { b: "" } });
  expect(await pull("mergeStateStatus")).toEqual({ mergeStateStatus: "BEHIND" });
  await call("PUT /pulls/1/update-branch");
  await report("failure");
  expect(await merge()).toMatch(/"test" is failing/);
  await report("success");
  expect(await merge()).toMatch(/successfully/);
});

it("requires a writer's fresh approval, resolved threads and an allowed method", async () => {
  const { sim, call, openPull, merge, pull, mutate, reviewer } = await protectedShop({
    requiredReviews: 1,
    dismissStaleReviews: true,
    conversationResolution: true,
    mergeMethods: ["squash"],
  });
  const approve = (token, comments) => call("POST /pulls/1/reviews", { event: "APPROVE", comments }, token);
  await openPull("topic", { a: "1" });
  expect((await approve(sim.token)).status).toBe(422);
  await approve(sim.addUser("outsider", "none"));
  expect(await pull("reviewDecision mergeStateStatus")).toEqual({
    reviewDecision: "REVIEW_REQUIRED",
    mergeStateStatus: "BLOCKED",
  });
  await approve(reviewer, [{ path: "a", line: 1, body: "Small thing" }]);
  sim.commit(SHOP, { branch: "topic", files: { a: "2" } });
  expect(await merge()).toMatch(/approving review/);
  await approve(reviewer);
  expect(await merge()).toMatch(/resolved/);
  const [thread] = (await pull("reviewThreads(first: 1) { nodes { id isOutdated } }")).reviewThreads.nodes;
  expect(thread.isOutdated).toBe(true);
  await mutate("resolveReviewThread", { threadId: thread.id });
  expect(await merge()).toMatch(/not allowed/);
  expect(await merge({ merge_method: "squash" })).toMatch(/successfully/);
});

it("asks the code owners of the last matching line, and waits for them", async () => {
  const files = { ".github/CODEOWNERS": "* @reviewer\r\n/src/ @owner # code\r\n*.md\r\n" };
  const { sim, call, openPull, pull, reviewer } = await protectedShop(
    { requireCodeOwnerReviews: true },
    { files },
  );
  const owner = sim.addUser("owner", "write");
  await openPull("topic", { "src/deep/a.js": "", "docs/a.md": "" });
  expect(
    (
      await pull(
        "reviewRequests(first: 5) { nodes { asCodeOwner requestedReviewer { ... on User { login } } } }",
      )
    ).reviewRequests.nodes,
  ).toEqual([{ asCodeOwner: true, requestedReviewer: { login: "owner" } }]);
  await call("POST /pulls/1/reviews", { event: "APPROVE" }, reviewer);
  expect(await pull("reviewDecision")).toEqual({ reviewDecision: "REVIEW_REQUIRED" });
  await call("POST /pulls/1/reviews", { event: "APPROVE" }, owner);
  expect(await pull("reviewDecision")).toEqual({ reviewDecision: "APPROVED" });
});

it("requires signed commits, which the App gets by naming no author", async () => {
  const { sim, call, get, openPull, merge } = await protectedShop({ signedCommits: true });
  const { head, base } = await openPull("topic", { a: "" });
  expect(await merge()).toMatch(/verified signatures/);
  const bot = await installationToken(sim);
  const commit = {
    message: "Signed",
    tree: (await get(`/git/commits/${head.sha}`)).tree.sha,
    parents: [base.sha],
  };
  const authored = await call(
    "POST /git/commits",
    { ...commit, author: { name: "maintainer", email: "maintainer@example.com" } },
    bot,
  );
  expect(authored.body.verification.verified).toBe(false);
  await call(
    "PATCH /git/refs/heads/topic",
    { sha: (await call("POST /git/commits", commit, bot)).body.sha, force: true },
    bot,
  );
  expect(await merge()).toMatch(/successfully/);
});

it("merges through the queue, which tests each entry on top of the last", async () => {
  const ci = ({ readFile }) => [
    {
      name: "test",
      delayMs: 1,
      conclusion: readFile("a") && readFile("clashes-with-a") ? "failure" : "success",
    },
  ];
  const { sim, call, openPull, merge, mutate, pull } = await protectedShop(
    { mergeQueue: true, requiredChecks: ["test"] },
    { ci },
  );
  const pulls = [];
  for (const name of ["a", "clashes-with-a", "ejected", "d"])
    pulls.push(await openPull(name, { [name]: "1" }));
  await sim.idle();
  expect(await merge()).toMatch(/merge queue/);
  sim.holdMergeQueue(SHOP);
  for (const { node_id } of pulls) await mutate("enqueuePullRequest", { pullRequestId: node_id });
  expect(
    (await call("PUT /contents/late", { branch: "a", message: "Late", content: "" })).body.message,
  ).toMatch(/queued/);
  sim.ejectFromMergeQueue(SHOP, 3);
  sim.holdMergeQueue(SHOP, false);
  await sim.idle();

  const outcomes = await Promise.all([1, 2, 3, 4].map((number) => pull("state isInMergeQueue", number)));
  expect(outcomes).toEqual(
    ["MERGED", "OPEN", "OPEN", "MERGED"].map((state) => ({ state, isInMergeQueue: false })),
  );
  const { timelineItems } = await pull(
    "timelineItems(last: 1) { nodes { ... on RemovedFromMergeQueueEvent { reason } } }",
    2,
  );
  expect(timelineItems.nodes).toEqual([{ reason: "CI_FAILURE" }]);
});
