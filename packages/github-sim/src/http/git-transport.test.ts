import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openShop, SHOP, tempDir } from "../testing/shop";

it("takes a large push, and honours a lease", async () => {
  const { sim, get, clone } = await openShop();
  const git = await clone();
  const content = randomBytes(1_000_000).toString("hex");
  writeFileSync(join(await git("rev-parse", "--show-toplevel"), "large"), content);
  await git("add", "large");
  await git("commit", "-m", "Add a large file");
  await git("push", "origin", "HEAD:agent/1");
  expect(sim.readFile(SHOP, "large", "agent/1") === content).toBe(true);

  const theirs = sim.commit(SHOP, { branch: "agent/1", files: { large: null } });
  await expect(git("push", "--force-with-lease", "origin", "HEAD:agent/1")).rejects.toThrow("stale info");
  await git("fetch");
  expect(await git("rev-parse", "origin/agent/1")).toBe(theirs);
  await git("push", "origin", ":agent/1");
  await git("push", "origin", "HEAD:agent");
  expect((await get("/branches")).map((branch) => branch.name)).toEqual(["agent", "main"]);
});

it("refuses a bad token, a reader's push and a push to a protected branch", async () => {
  const { sim, clone } = await openShop();
  await expect(clone("wrong")).rejects.toThrow("Authentication failed");
  const git = await clone(sim.addUser("reviewer", "read"));
  await git("commit", "--allow-empty", "-m", "Empty");
  await expect(git("push")).rejects.toThrow("denied to reviewer");
  sim.addUser("reviewer", "write");
  sim.setRules(SHOP, { requiredReviews: 1 });
  await expect(git("push")).rejects.toThrow("through a pull request");
});

it("drops a push, loses its reply, and refuses it if the branch moved in mid-call", async () => {
  const { sim, clone, get } = await openShop();
  const git = await clone();
  await git("commit", "--allow-empty", "-m", "Empty");
  sim.inject({ git: "push", effect: "drop" });
  await git("push", "origin", "HEAD:dropped");
  sim.inject({ git: "push", effect: "loseReply", times: Infinity });
  await expect(git("push", "origin", "HEAD:unanswered")).rejects.toThrow();
  sim.clearFaults();
  sim.inject({ git: "push", before: () => sim.commit(SHOP, { files: { a: "" } }) });
  await expect(git("push")).rejects.toThrow("cannot lock ref");
  expect((await get("/branches")).map((branch) => branch.name)).toEqual(["main", "unanswered"]);
});

it("serves a copy of a packed repository, with its default branch and tags", async () => {
  const { sim, clone } = await openShop();
  const git = await clone();
  const source = await git("rev-parse", "--show-toplevel");
  for (let index = 0; index < 120; index += 1) writeFileSync(join(source, `file${index}`), String(index));
  await git("checkout", "-b", "master");
  await git("add", ".");
  await git("commit", "-m", "Add files");
  await git("tag", "-a", "v1", "-m", "One");

  sim.createRepo({ name: "acme/copy", from: source });
  const sha = sim.commit("acme/copy", { files: { file1: "changed" } });

  const copy = tempDir();
  await git("clone", "--depth=2", sim.cloneUrl("acme/copy"), copy);
  expect(await git("-C", copy, "log", "--format=%H %D")).toMatch(
    new RegExp(`^${sha} HEAD -> master.*\n.*tag: v1`),
  );
  expect(sim.readFile("acme/copy", "file1", "v1")).toBe("1");
  expect(() => sim.createRepo({ name: "acme/none", from: tempDir() })).toThrow("not a git repository");
  expect(sim.hasRepo("acme/none")).toBe(false);
});
