import { issueId } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { pullOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const saying = (text) => ({ summary: expect.stringContaining(text) });

describe("when something goes away", () => {
  it("a deleted issue, a transferred one and a deleted branch each end with one message", async () => {
    const world = await createWorld();
    world.sim.createRepo({ name: "acme/other", files: { "README.md": "# Other\n" } });
    const issues = [await world.file(), await world.file(), await world.file()];
    const [deleted, transferred, branchless] = issues;
    await world.settle();

    const github = world.sim.as();
    const other = (await github.rest("GET", "/repos/acme/other")).body.node_id;
    const node = async (issue) => (await world.issue(issue)).node_id;
    await github.graphql(
      `mutation { deleteIssue(input: {issueId: "${await node(deleted)}"}) { clientMutationId } }`,
    );
    await github.graphql(
      `mutation { transferIssue(input: {issueId: "${await node(transferred)}", repositoryId: "${other}"}) { clientMutationId } }`,
    );
    await world.rest("DELETE", `/git/refs/heads/${(await world.state(branchless)).work.attempt.branch}`);
    await world.settle();

    expect((await world.inbox()).sort((a, b) => a.issue - b.issue)).toMatchObject([
      saying("deleted or transferred"),
      saying("deleted or transferred"),
      saying("was deleted, which closed it"),
    ]);
    expect(await world.store.unfinishedItems()).toEqual([]);
  });

  it("work follows a renamed repository and a renamed default branch", async () => {
    const world = await createWorld();
    const issue = await world.file();
    await world.settle();

    await world.rest("POST", "/branches/main/rename", { new_name: "trunk" });
    await world.rest("PATCH", "", { name: "store" });
    await world.sim.as().rest("POST", "/repos/acme/store/issues", { title: "Next", labels: ["route:ready"] });
    await world.settle();

    expect((await world.inbox()).map(({ summary }) => summary).sort()).toEqual([
      "Merge #2 into trunk",
      "Merge #4 into trunk",
      "acme/shop is now acme/store. Work goes on, listed under the old name.",
    ]);
    await world.answer(issue, "approve");
    expect(world.sim.readFile("acme/store", "issue-1.txt", "trunk")).toBe("Work on 1, run 1.\n");
  });

  it("a revoked token pauses the repository with one message", async () => {
    const world = await createWorld({ auth: "token" });
    await world.file();
    await world.file();
    world.agent = () => world.sim.revokeToken(world.sim.token);
    await world.settle();

    expect(await world.inbox()).toMatchObject([{ issue: null, ...saying("GITHUB_TOKEN is valid") }]);
    expect((await waitOf(world, 1)).reason).toBe("paused");
  });

  it("an uninstalled App pauses it until the App is back", async () => {
    const world = await createWorld({ ci: () => [{ name: "ci", pending: true }] });
    await world.file();
    await world.settle();
    world.sim.setAppInstalled(false);
    const later = await world.file();
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ issue: null, ...saying("App is installed") }]);

    world.sim.setAppInstalled(true);
    await world.settle();
    expect(await world.inbox()).toEqual([]);
    expect((await pullOf(world, later)).state).toBe("open");
  });

  it("a spent quota stops all calls until its reset, and an item can still be stopped", async () => {
    const world = await createWorld({ auth: "token", ci: () => [{ name: "ci", pending: true }] });
    const issue = await world.file();
    await world.settle();
    const reset = String(Math.floor(Date.now() / 1000) + 3600);
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset, "retry-after": "3600" };
    world.sim.inject({ effect: { status: 403, message: "API rate limit exceeded", headers } });
    expect((await world.loop.sweep(REPO)).notBeforeMs).toBeGreaterThan(3_000_000);

    world.sim.calls.reset();
    const maintainer = { kind: "person", name: "maintainer", role: "admin" } as const;
    expect(
      await world.operations.answer(maintainer, { id: issueId(REPO, issue), verb: "stop" }),
    ).toMatchObject({
      ok: true,
    });
    await world.settle();

    expect(world.sim.calls.total).toBe(0);
    expect((await world.state(issue)).parked).toMatchObject(saying("maintainer"));
  });
});
