import { join } from "node:path";
import { copyFileSync } from "node:fs";
import { expect, it } from "vitest";
import { routeNames } from "./rest/operation";
import { Journal } from "./state/journal";
import { checkExchange, checkWebhook } from "./testing";
import { installationToken, jwtFor, openShop, receiveWebhooks, SHOP, tempDir } from "./testing/shop";
import { signature } from "./webhooks/sender";

const EVENTS = `check_run check_suite discussion discussion_comment installation installation_repositories
  issue_comment issue_dependencies issues projects_v2_item pull_request pull_request_review
  pull_request_review_comment pull_request_review_thread push repository status sub_issues workflow_run`.split(
  /\s+/,
);

/** A shop where every write is first dropped, which must change nothing, and then made. */
function droppingFirst(shop) {
  const copy = join(tempDir(), "journal.jsonl");
  const state = () => {
    copyFileSync(join(shop.dir, "journal.jsonl"), copy);
    return [...new Journal(copy).records].filter(([key]) => !key.startsWith("counter/"));
  };
  async function twice(name, write) {
    await shop.sim.idle();
    const before = [state(), shop.sim.deliveries.length];
    const fault = shop.sim.inject({ effect: "drop" });
    await write();
    expect([fault.hits, state(), shop.sim.deliveries.length], name).toEqual([1, ...before]);
    return write();
  }
  async function succeed(line, body, token) {
    const reply = await shop.call(line, body, token);
    expect(reply.status, `${line} ${reply.body.message}`).toBeLessThan(300);
    return reply.body;
  }
  return {
    ...shop,
    read: async (...paths) => {
      for (const path of paths) await succeed(`GET ${path}`);
    },
    write: (line, body, token) => twice(line, () => succeed(line, body, token)),
    mutate: (name, ...rest) => twice(name, () => shop.mutate(name, ...rest)),
  };
}

async function visitAccounts({ sim, read }) {
  const [app, bot] = [sim.as(jwtFor(sim.app())), sim.as(await installationToken(sim))];
  for (const path of ["/app", "/app/installations", "/orgs/acme/installation"]) await app.rest("GET", path);
  for (const path of ["/user", "/users/acme", "/rate_limit"]) await sim.as().rest("GET", path);
  await bot.rest("GET", "/installation/repositories");
  await sim.as().rest("GET", "/user/repos");
  await sim.as().rest("POST", "/markdown", { text: "![](a.png)", mode: "gfm", context: SHOP });
  await read("", "/collaborators", "/collaborators/reviewer/permission");
}

async function visitIssues({ sim, read, write, mutate, query }) {
  await write("POST /labels", { name: "bug", color: "ff0000" });
  await write("PATCH /labels/bug", { description: "Broken" });
  const parent = await write("POST /issues", { title: "Parent", labels: ["bug"], assignees: ["reviewer"] });
  const child = await write("POST /issues", { title: "Child", body: "Text", parent_issue_id: parent.id });
  const at = `/issues/${parent.number}`;
  await write(`PATCH ${at}`, { title: "Renamed", body: "Edited", state: "closed" });
  await write(`PATCH ${at}`, { state: "open" });
  await write(`POST ${at}/assignees`, { assignees: ["maintainer"] });
  await write(`DELETE ${at}/assignees`, { assignees: ["reviewer"] });
  await write(`PUT ${at}/labels`, { labels: ["one"] });
  await write(`POST ${at}/labels`, { labels: ["two"] });
  await write(`DELETE ${at}/labels/one`);
  await write(`DELETE ${at}/sub_issue`, { sub_issue_id: child.id });
  await write(`POST ${at}/sub_issues`, { sub_issue_id: child.id });
  await write(`POST ${at}/dependencies/blocked_by`, { issue_id: child.id });
  const comment = await write(`POST ${at}/comments`, { body: "Hello" });
  const commentAt = `/issues/comments/${comment.id}`;
  await write(`PATCH ${commentAt}`, { body: "Hello again" });
  for (const subject of [at, commentAt]) {
    const { id } = await write(`POST ${subject}/reactions`, { content: "eyes" });
    await read(subject, `${subject}/reactions`);
    await write(`DELETE ${subject}/reactions/${id}`);
  }
  await mutate("addReaction", { subjectId: comment.node_id, content: "ROCKET" });
  await read("/issues", "/issues/comments", "/labels", "/labels/bug");
  await read(
    ...["labels", "comments", "events", "timeline", "sub_issues", "dependencies/blocked_by"].map(
      (part) => `${at}/${part}`,
    ),
  );
  await read(`/issues/${child.number}/parent`, `/issues/${child.number}/dependencies/blocking`);
  await write(`DELETE ${at}/dependencies/blocked_by/${child.id}`);
  await write(`DELETE ${at}/labels`);
  await write("DELETE /labels/bug");
  await write(`DELETE ${commentAt}`);
  const { commentEdge } = await mutate(
    "addComment",
    { subjectId: parent.node_id, body: "Hi" },
    "commentEdge { node { id } }",
  );
  await mutate("deleteIssueComment", { id: commentEdge.node.id });

  sim.createProject({ owner: "acme" });
  const { projectV2: board } = (
    await query(
      `owner { ... on Organization { projectV2(number: 1) { id field(name: "Status") { ... on ProjectV2SingleSelectField { id options { id } } } } } }`,
    )
  ).owner;
  const { item } = await mutate(
    "addProjectV2ItemById",
    { projectId: board.id, contentId: parent.node_id },
    "item { id }",
  );
  await mutate("updateProjectV2ItemFieldValue", {
    projectId: board.id,
    itemId: item.id,
    fieldId: board.field.id,
    value: { singleSelectOptionId: board.field.options[1].id },
  });
  const { issue } = await query(
    `issue(number: ${parent.number}) { projectItems(first: 1) { nodes { fieldValueByName(name: "Status") { ... on ProjectV2ItemFieldSingleSelectValue { name } } } } }`,
  );
  expect(issue.projectItems.nodes).toEqual([{ fieldValueByName: { name: "In Progress" } }]);

  sim.createRepo({ name: "acme/other" });
  await mutate("transferIssue", {
    issueId: child.node_id,
    repositoryId: (await sim.as().rest("GET", "/repos/acme/other")).body.node_id,
  });
  await mutate("deleteIssue", { issueId: parent.node_id });
}

async function visitGit({ read, write, get, mutate }) {
  const main = await get("/commits/main");
  const blob = await write("POST /git/blobs", { content: "one\n" });
  const tree = await write("POST /git/trees", {
    base_tree: main.commit.tree.sha,
    tree: [{ path: "src/a.txt", mode: "100644", type: "blob", sha: blob.sha }],
  });
  const { sha } = await write("POST /git/commits", { message: "Add a", tree: tree.sha, parents: [main.sha] });
  await write("POST /git/refs", { ref: "refs/heads/topic/one", sha: main.sha });
  await write("PATCH /git/refs/heads/topic/one", { sha });
  await mutate("updateRefs", {
    repositoryId: (await get("")).node_id,
    refUpdates: [{ name: "refs/heads/spare", afterOid: sha }],
  });
  await write("POST /branches/spare/rename", { new_name: "unused" });
  await write("DELETE /git/refs/heads/unused");
  const { content } = await write("PUT /contents/notes.md", { message: "Add notes", content: btoa("notes") });
  await read(
    "/contents",
    "/contents/notes.md",
    "/branches",
    "/branches/topic/one",
    "/commits",
    "/compare/main...topic/one",
  );
  await write("DELETE /contents/notes.md", { message: "Remove notes", sha: content.sha });
  await read(
    "/git/ref/heads/topic/one",
    "/git/matching-refs/heads/topic",
    `/git/blobs/${blob.sha}`,
    `/git/trees/${tree.sha}?recursive=1`,
    `/git/commits/${sha}`,
  );
  return sha;
}

async function visitChecks({ sim, read, write, get }, sha) {
  const run = await write("POST /check-runs", { name: "lint", head_sha: sha, status: "in_progress" });
  await write(`PATCH /check-runs/${run.id}`, {
    status: "completed",
    conclusion: "success",
    output: { title: "Fine", summary: "" },
  });
  await write(`POST /statuses/${sha}`, { state: "success", context: "deploy" });
  await read(
    `/check-runs/${run.id}`,
    `/check-runs/${run.id}/annotations`,
    ...["check-runs", "check-suites", "statuses", "status"].map((part) => `/commits/${sha}/${part}`),
  );
  const at = `/actions/runs/${(await get(`/actions/runs?head_sha=${sha}`)).workflow_runs[0].id}`;
  await write(`POST ${at}/rerun-failed-jobs`);
  await write(`POST ${at}/rerun`);
  await sim.idle();
  const [job] = (await get(`${at}/jobs`)).jobs;
  await read(at, `/actions/jobs/${job.id}`, `/actions/jobs/${job.id}/logs`);
  await write(`POST /actions/jobs/${job.id}/rerun`);

  await write("POST /check-suites", { head_sha: sha });
  await write("POST /actions/workflows/e2e.yml/dispatches", { ref: "topic/one" });
  const [queued] = (await get(`/actions/runs?head_sha=${sha}`)).workflow_runs;
  expect(queued).toMatchObject({ name: "e2e", status: "queued" });
  await read(`/commits/${sha}/check-suites`);
  await write(`POST /actions/runs/${queued.id}/cancel`);
}

async function visitPulls({ sim, read, write, mutate, query }, sha) {
  const reviewer = sim.addUser("reviewer", "write");
  const pull = await write("POST /pulls", { title: "Add a", head: "topic/one", base: "main", draft: true });
  const [at, pullRequestId] = [`/pulls/${pull.number}`, pull.node_id];
  await write(`PATCH ${at}`, { body: "Why" });
  await write(`POST /issues/${pull.number}/labels`, { labels: ["two"] });
  await write(`POST /issues/${pull.number}/comments`, { body: "Look" });
  for (const name of [
    "markPullRequestReadyForReview",
    "convertPullRequestToDraft",
    "markPullRequestReadyForReview",
  ])
    await mutate(name, { pullRequestId });
  await write(`POST ${at}/requested_reviewers`, { reviewers: ["reviewer"] });
  await read(
    "/pulls",
    at,
    `${at}/files`,
    `${at}/commits`,
    `${at}/requested_reviewers`,
    `/commits/${sha}/pulls`,
  );
  await write(`DELETE ${at}/requested_reviewers`, { reviewers: ["reviewer"] });
  const review = await write(
    `POST ${at}/reviews`,
    { event: "REQUEST_CHANGES", body: "No", comments: [{ path: "src/a.txt", line: 1, body: "Why?" }] },
    reviewer,
  );
  const comment = await write(`POST ${at}/comments`, {
    path: "src/a.txt",
    line: 1,
    body: "Note",
    commit_id: sha,
  });
  const reply = await write(`POST ${at}/comments/${comment.id}/replies`, { body: "Reply" });
  const [thread] = (
    await query(`pullRequest(number: ${pull.number}) { reviewThreads(first: 1) { nodes { id } } }`)
  ).pullRequest.reviewThreads.nodes;
  await mutate("addPullRequestReviewThreadReply", { pullRequestReviewThreadId: thread.id, body: "Done" });
  for (const name of ["resolveReviewThread", "unresolveReviewThread"])
    await mutate(name, { threadId: thread.id });
  await mutate("deletePullRequestReviewComment", { id: reply.node_id });
  await read(
    "/pulls/comments",
    `${at}/comments`,
    `${at}/reviews`,
    `${at}/reviews/${review.id}`,
    `${at}/reviews/${review.id}/comments`,
  );
  await write(`PUT ${at}/reviews/${review.id}/dismissals`, { message: "Settled" });
  await write(`PUT ${at}/update-branch`, {});
  sim.setRules(SHOP, { mergeQueue: true, requiredChecks: [], signedCommits: false });
  sim.holdMergeQueue(SHOP);
  await mutate("enqueuePullRequest", { pullRequestId });
  await mutate("dequeuePullRequest", { id: pullRequestId });
  await read("/rules/branches/main");
  await read(`/rulesets/${(await sim.as().rest("GET", `/repos/${SHOP}`)).body.id}`);
  await write("PUT /branches/main/protection", {
    required_status_checks: { strict: true, contexts: [] },
    required_pull_request_reviews: { required_approving_review_count: 1 },
    enforce_admins: true,
    restrictions: null,
  });
  await read("/branches/main/protection", "/branches/main");
  await write("DELETE /branches/main/protection");
  await write(`PUT ${at}/merge`, { merge_method: "squash" });
  await read(at, `${at}/merge`, `/issues/${pull.number}/timeline`);
}

async function visitDiscussions({ mutate, query }) {
  const { id: repositoryId, discussionCategories } = await query(
    "id discussionCategories(first: 1) { nodes { id } }",
  );
  const { discussion } = await mutate(
    "createDiscussion",
    { repositoryId, categoryId: discussionCategories.nodes[0].id, title: "Idea", body: "Text" },
    "discussion { id }",
  );
  const discussionId = discussion.id;
  const { comment } = await mutate("addDiscussionComment", { discussionId, body: "First" }, "comment { id }");
  const { comment: reply } = await mutate(
    "addDiscussionComment",
    { discussionId, body: "Reply", replyToId: comment.id },
    "comment { id }",
  );
  await mutate("updateDiscussionComment", { commentId: reply.id, body: "Edited" });
  const { discussions } = await query(
    "discussions(first: 5) { nodes { comments(first: 5) { nodes { body replies(first: 5) { nodes { body } } } } } }",
  );
  expect(discussions.nodes).toEqual([
    { comments: { nodes: [{ body: "First", replies: { nodes: [{ body: "Edited" }] } }] } },
  ]);
  await mutate("deleteDiscussionComment", { id: reply.id });
  await mutate("updateDiscussion", { discussionId, body: "More" });
  await mutate("closeDiscussion", { discussionId });
}

it("answers every route and sends every webhook as GitHub describes them, and can drop every write", async () => {
  const shop = droppingFirst(
    await openShop({
      ci: ({ attempt }) => [{ name: "test", conclusion: attempt > 1 ? "success" : "failure" }],
    }),
  );
  const { sim, write } = shop;
  const deliveries = await receiveWebhooks(sim, "secret");
  const exchanges = [];
  sim.onExchange((exchange) => exchanges.push(exchange));
  const reviewer = sim.addUser("reviewer", "write");

  await visitAccounts(shop);
  await visitIssues(shop);
  const sha = await visitGit(shop);
  await visitChecks(shop, sha);
  await visitPulls(shop, sha);
  await visitDiscussions(shop);
  await write("POST /forks", {}, reviewer);
  await write("PATCH", { default_branch: "topic/one" });
  await write("PATCH", { name: "store" });
  sim.setAppInstalled(false);
  await sim.idle();

  const answered = new Set(exchanges.filter(({ status }) => status < 400).map(({ route }) => route));
  expect(routeNames.filter((route) => !answered.has(route))).toEqual([]);
  expect.soft([...new Set(exchanges.flatMap(checkExchange))]).toEqual([]);
  expect([...new Set(deliveries.map(({ headers }) => headers["x-github-event"]))].sort()).toEqual(EVENTS);
  expect([
    ...new Set(
      deliveries.flatMap(({ headers, body }) => checkWebhook(headers["x-github-event"], JSON.parse(body))),
    ),
  ]).toEqual([]);
  expect(
    deliveries.filter(({ headers, body }) => headers["x-hub-signature-256"] !== signature("secret", body)),
  ).toEqual([]);
});

it("finds what is wrong with an exchange", () => {
  const path = "/api/v3/repos/acme/shop/issues";
  expect(checkExchange({ method: "POST", path, body: { title: "Fine" } })).toEqual([]);
  expect(checkExchange({ method: "POST", path, body: {} })[0]).toMatch(
    /request must have required property 'title'/,
  );
  expect(checkExchange({ method: "GET", path: `${path}?colour=red` })[0]).toMatch(
    /no query parameter colour/,
  );
  expect(checkExchange({ method: "GET", path: `${path}/1`, status: 200, reply: {} })[0]).toMatch(
    /200 reply must have/,
  );
  expect(checkExchange({ method: "PUT", path })[0]).toMatch(/not a route/);
  expect(checkWebhook("issues", { action: "opened" })[0]).toMatch(/payload must have/);
});

it("signs as GitHub's published example does", () => {
  expect(signature("It's a Secret to Everybody", "Hello, World!")).toBe(
    "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
  );
});
