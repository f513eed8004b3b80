import { expect, it } from "vitest";
import { openShop, SHOP } from "../testing/shop";

const names = (labels) => labels.map((label) => label.name);

it("makes a label at first use, ignores its case and refuses to remove an absent one", async () => {
  const { call, get } = await openShop();
  expect((await call("POST /issues", { title: "One", labels: ["Route:Ready"] })).body).toMatchObject({
    number: 1,
    body: null,
  });
  expect(names((await call("POST /issues/1/labels", ["route:ready", "a/b"])).body)).toEqual([
    "Route:Ready",
    "a/b",
  ]);
  expect((await call("POST /labels", { name: "A/B" })).body.errors[0].code).toBe("already_exists");
  expect(await get("/issues?labels=ROUTE:READY")).toHaveLength(1);
  expect((await call("DELETE /issues/1/labels/route%3Aready")).status).toBe(200);
  expect((await call("DELETE /issues/1/labels/route%3Aready")).status).toBe(404);
});

it("refuses bad input whole", async () => {
  const { sim, call, get } = await openShop();
  expect(
    (await call("POST /issues", { title: "Long", body: "x".repeat(65_537) })).body.errors[0].message,
  ).toMatch(/65536/);
  expect((await call("POST /issues", { title: "Label", labels: ["fine", "x".repeat(51)] })).status).toBe(422);
  expect((await call("POST /issues", { body: "No title" })).body.message).toMatch(/'title'/);
  const malformed = await fetch(`${sim.apiUrl}/repos/${SHOP}/issues`, {
    method: "POST",
    body: "{",
    headers: { authorization: `token ${sim.token}` },
  });
  expect(malformed.status).toBe(400);
  expect([await get("/issues"), await get("/labels")]).toEqual([[], []]);
  expect((await call("POST /issues", { title: "Full", body: "😀".repeat(65_536) })).status).toBe(201);
});

it("lets an outsider file and comment, and nothing more", async () => {
  const { sim, call, get } = await openShop();
  const outsider = sim.addUser("outsider", "none");
  await call("POST /issues", { title: "Ours" });
  expect(
    (await call("POST /issues", { title: "Theirs", labels: ["route:ready"] }, outsider)).body,
  ).toMatchObject({ labels: [], author_association: "NONE" });
  expect((await call("POST /issues/1/comments", { body: "Hi" }, outsider)).status).toBe(201);
  expect((await call("POST /issues/2/labels", ["route:ready"], outsider)).status).toBe(403);
  expect((await call("PATCH /issues/1", { body: "Mine" }, outsider)).status).toBe(403);
  expect((await get("/collaborators/outsider/permission")).permission).toBe("read");
});

it("pages with Link, newest update first", async () => {
  const { call, get } = await openShop();
  for (const title of ["a", "b", "c"]) await call("POST /issues", { title });
  await call("POST /issues/1/comments", { body: "Bump" });
  const first = await call("GET /issues?sort=updated&per_page=2");
  const next = /<[^>]*\/shop([^>]+)>; rel="next"/.exec(first.headers.get("link"))[1];
  expect([...first.body, ...(await get(next))].map((issue) => issue.title)).toEqual(["a", "c", "b"]);
  expect(await get("/issues?since=2999-01-01T00:00:00Z")).toEqual([]);
});

it("refuses a cycle of sub-issues, and a number in place of an id", async () => {
  const { call } = await openShop();
  const { body: parent } = await call("POST /issues", { title: "Parent" });
  await call("POST /issues", { title: "Child", parent_issue_id: parent.id });
  expect((await call("POST /issues/2/sub_issues", { sub_issue_id: parent.id })).status).toBe(422);
  expect((await call("POST /issues/2/dependencies/blocked_by", { issue_id: 1 })).status).toBe(404);
});

it("answers for what has gone away", async () => {
  const { sim, call, mutate, query } = await openShop();
  sim.createRepo({ name: "acme/other" });
  const [deleted, moved] = [
    await call("POST /issues", { title: "Deleted" }),
    await call("POST /issues", { title: "Moved" }),
  ];
  await mutate("deleteIssue", { issueId: deleted.body.node_id });
  await mutate("transferIssue", {
    issueId: moved.body.node_id,
    repositoryId: (await sim.as().rest("GET", "/repos/acme/other")).body.node_id,
  });
  const unfollowed = (path) =>
    fetch(`${sim.apiUrl}/repos/${SHOP}${path}`, {
      redirect: "manual",
      headers: { authorization: `token ${sim.token}` },
    });
  expect([(await unfollowed("/issues/1")).status, (await unfollowed("/issues/2")).status]).toEqual([
    410, 301,
  ]);
  expect((await call("GET /issues/2")).body.html_url).toMatch(/acme\/other\/issues\/1$/);
  await expect(query("issue(number: 2) { id }")).rejects.toThrow("NOT_FOUND");

  await call("POST /branches/main/rename", { new_name: "trunk" });
  await call("PATCH", { name: "store" });
  expect((await unfollowed("")).status).toBe(301);
  expect((await call("POST /issues", { title: "Redirected" })).body.html_url).toMatch(
    /acme\/store\/issues\/3$/,
  );
  expect(await query("nameWithOwner defaultBranchRef { name }")).toEqual({
    nameWithOwner: "acme/store",
    defaultBranchRef: { name: "trunk" },
  });
});

it("shows an issue's text as text on its page", async () => {
  const { call } = await openShop();
  const { body } = await call("POST /issues", { title: "<b>Bold</b>", body: "<i>" });
  const page = await (await fetch(body.html_url)).text();
  expect(page).toContain("&#60;b&#62;Bold");
  expect(page).not.toContain("<i>");
});
