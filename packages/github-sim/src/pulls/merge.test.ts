import { expect, it } from "vitest";
import { openShop, SHOP } from "../testing/shop";

it.each([
  ["merge", ["Merge pull request #2 from acme/topic", "Elsewhere", "Add the first files"]],
  ["squash", ["topic (#2)", "Elsewhere", "Add the first files"]],
  ["rebase", ["Update files", "First", "Elsewhere", "Add the first files"]],
])("merges by %s and closes the issue", async (method, subjects) => {
  const { sim, call, get, openPull, clone } = await openShop({ files: { "list.txt": "a\nb\nc\nd\ne\n" } });
  await call("POST /issues", { title: "Wanted" });
  sim.commit(SHOP, { branch: "topic", message: "First", files: { "list.txt": "A\nb\nc\nd\ne\n" } });
  const pull = await openPull("topic", { "src/new.txt": "new\n" }, { body: "Closes #1" });
  sim.commit(SHOP, { message: "Elsewhere", files: { "list.txt": "a\nb\nc\nd\nE\n" } });

  const { body } = await call("PUT /pulls/2/merge", { merge_method: method, sha: pull.head.sha });

  const git = await clone();
  await git("fsck", "--strict");
  expect((await git("log", "--first-parent", "--format=%s")).split("\n")).toEqual(subjects);
  expect(await git("show", "HEAD:list.txt", "HEAD:src/new.txt")).toBe("A\nb\nc\nd\nE\nnew");
  expect(await get("/pulls/2")).toMatchObject({
    merged: true,
    merge_commit_sha: body.sha,
    commits: 2,
    additions: 2,
    deletions: 1,
  });
  expect(await get("/issues/1")).toMatchObject({ state: "closed", state_reason: "completed" });
});

it("refuses an empty or doubled pull request, a moved head and a conflict", async () => {
  const { sim, call, get, openPull } = await openShop();
  const pull = await openPull("topic", { "README.md": "ours\n" });
  const refusal = async (head) =>
    (await call("POST /pulls", { title: "Again", head, base: "main" })).body.errors[0];
  expect((await refusal("acme:topic")).message).toMatch(/already exists/);
  expect((await refusal("main")).message).toMatch(/No commits between/);
  expect(await refusal("absent")).toMatchObject({ field: "head", code: "invalid" });

  sim.commit(SHOP, { branch: "topic", files: { more: "" } });
  expect((await call("PUT /pulls/1/merge", { sha: pull.head.sha })).status).toBe(409);
  sim.commit(SHOP, { files: { "README.md": "theirs\n" } });
  expect(await get("/pulls/1")).toMatchObject({ mergeable: false, mergeable_state: "dirty" });
  expect([
    (await call("PUT /pulls/1/merge")).status,
    (await call("PUT /pulls/1/update-branch")).status,
  ]).toEqual([405, 422]);
});

it("counts a pull request as merged once its commits reach the base, and closes it with its branch", async () => {
  const { call, get, openPull } = await openShop();
  const member = await openPull("member", { a: "" });
  await openPull("abandoned", { b: "" });
  await call("POST /git/refs", { ref: "refs/heads/train", sha: member.head.sha });
  await openPull("train", { c: "" });
  await call("PUT /pulls/3/merge");
  await call("DELETE /git/refs/heads/abandoned");
  expect(await get("/pulls/1")).toMatchObject({ state: "closed", merged: true, changed_files: 1 });
  expect(await get("/pulls/2")).toMatchObject({ state: "closed", merged: false });
});

it("closes issues from commit messages on the default branch, and not from code in a body", async () => {
  const { sim, call, get, openPull } = await openShop();
  for (const title of ["a", "b"]) await call("POST /issues", { title });
  sim.commit(SHOP, { branch: "topic", files: { a: "" }, message: "Fixes: acme/shop#1" });
  await openPull("topic", { b: "" }, { body: "`closes #2`" });
  expect((await get("/issues/1")).state).toBe("open");
  await call("PUT /pulls/3/merge");
  expect((await get("/issues")).map((issue) => issue.number)).toEqual([2]);
});

it("lists renamed, removed and binary files", async () => {
  const { get, openPull } = await openShop({ files: { "old name": "one\ntwo\n", gone: "x\n" } });
  await openPull("topic", {
    "old name": null,
    "new name": "one\ntwo\n",
    gone: null,
    image: Buffer.from([0, 1]),
  });
  expect(await get("/pulls/1/files")).toMatchObject([
    { filename: "gone", status: "removed", deletions: 1 },
    { filename: "image", status: "added", changes: 0 },
    { filename: "new name", previous_filename: "old name", status: "renamed" },
  ]);
});

it("takes a pull request from a fork", async () => {
  const { sim, call, get, query } = await openShop();
  const outsider = sim.addUser("outsider", "none");
  await call("POST /forks", {}, outsider);
  sim.commit("outsider/shop", { branch: "topic", files: { a: "theirs" }, login: "outsider" });
  await call("POST /pulls", { title: "Fork", head: "outsider:topic", base: "main" }, outsider);
  expect(await get("/pulls?head=acme:topic")).toEqual([]);
  expect(
    (await query(`pullRequests(headRefName: "topic", first: 1) { nodes { isCrossRepository } }`)).pullRequests
      .nodes,
  ).toEqual([{ isCrossRepository: true }]);
  expect((await call("PUT /pulls/1/merge", {}, outsider)).status).toBe(403);
  await call("PUT /pulls/1/merge");
  expect(sim.readFile(SHOP, "a")).toBe("theirs");
});
