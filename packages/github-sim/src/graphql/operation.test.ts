import { expect, it } from "vitest";
import { installationToken, openShop, SHOP } from "../testing/shop";

it("refuses what GitHub would, and names a field that is not modelled", async () => {
  const { query } = await openShop();
  await expect(query("colour")).rejects.toThrow("Cannot query field");
  await expect(query("issues { nodes { id } }")).rejects.toThrow("`first` or `last`");
  await expect(query("issues(first: 101) { nodes { id } }")).rejects.toThrow("limit of 100");
  await expect(query("homepageUrl")).rejects.toThrow("does not model Repository.homepageUrl");
});

it("pages forwards and backwards", async () => {
  const { call, query } = await openShop();
  for (const title of ["a", "b", "c"]) await call("POST /issues", { title });
  const page = async (args) =>
    (await query(`issues(${args}) { nodes { title } pageInfo { hasNextPage endCursor } }`)).issues;
  const first = await page("first: 2, after: null");
  expect(first).toMatchObject({ nodes: [{ title: "a" }, { title: "b" }], pageInfo: { hasNextPage: true } });
  expect(await page(`first: 2, after: "${first.pageInfo.endCursor}"`)).toMatchObject({
    nodes: [{ title: "c" }],
    pageInfo: { hasNextPage: false },
  });
  expect((await page(`last: 5, before: "${first.pageInfo.endCursor}"`)).nodes).toEqual([{ title: "a" }]);
});

it("keeps who edited and who labelled", async () => {
  const { sim, call, query } = await openShop();
  const bot = await installationToken(sim);
  await call("POST /issues", { title: "One", body: "Original" });
  await call("PATCH /issues/1", { body: "Edited", title: "Two", labels: ["bug"] }, bot);
  const { issue } = await query(
    `issue(number: 1) {
    viewerDidAuthor
    userContentEdits(first: 5) { nodes { diff editor { __typename login } } }
    timelineItems(last: 5, itemTypes: [LABELED_EVENT]) { nodes { ... on LabeledEvent { actor { login } label { name } } } }
  }`,
    bot,
  );
  expect(issue).toEqual({
    viewerDidAuthor: false,
    userContentEdits: {
      nodes: [
        { diff: "Edited", editor: { __typename: "Bot", login: "checkweigh" } },
        { diff: "Original", editor: { __typename: "User", login: "maintainer" } },
      ],
    },
    timelineItems: { nodes: [{ actor: { login: "checkweigh" }, label: { name: "bug" } }] },
  });
});

it("reads files and rules", async () => {
  const { sim, query } = await openShop({ files: { ".github/PULL_REQUEST_TEMPLATE.md": "Why?" } });
  sim.setRules(SHOP, { requiredReviews: 2, mergeMethods: ["squash"] });
  const repository = await query(`
    pullRequestTemplates { body }
    absent: object(expression: "HEAD:absent") { oid }
    folder: object(expression: "main:.github") { ... on Tree { entries { object { ... on Blob { text } } } } }
    defaultBranchRef { refUpdateRule { pattern } rules(last: 1) { nodes { parameters { ... on PullRequestParameters { requiredApprovingReviewCount allowedMergeMethods } } } } }`);
  expect(repository).toEqual({
    pullRequestTemplates: [{ body: "Why?" }],
    absent: null,
    folder: { entries: [{ object: { text: "Why?" } }] },
    defaultBranchRef: {
      refUpdateRule: null,
      rules: {
        nodes: [{ parameters: { requiredApprovingReviewCount: 2, allowedMergeMethods: ["SQUASH"] } }],
      },
    },
  });
});

it("updates no ref if one has moved", async () => {
  const { sim, get, mutate } = await openShop();
  const { sha: before } = await get("/commits/main");
  const afterOid = sim.commit(SHOP, { files: { a: "" } });
  const refUpdates = [
    { name: "refs/heads/new", afterOid },
    { name: "refs/heads/main", beforeOid: before, afterOid },
  ];
  await expect(mutate("updateRefs", { repositoryId: (await get("")).node_id, refUpdates })).rejects.toThrow(
    "Expected refs/heads/main",
  );
  expect(await get("/branches")).toHaveLength(1);
});
