import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refused } from "@checkweigh/engine";
import { startGitHubSim } from "@checkweigh/github-sim";
import { expect, it, onTestFinished } from "vitest";
import { COMMIT, git, Project, write } from "../testing/project";

it("makes the same commit when a push is tried again, on any worker", async () => {
  const project = new Project();
  const changes = await project.run({ "a.txt": "two\n" });
  const sha = await project.repo.push("main", changes, COMMIT);
  expect(await project.open({ root: join(project.folder, "other") }).push("main", changes, COMMIT)).toBe(sha);
  expect(git(project.origin, "log", "-1", "--format=%H %P %an %s", "main")).toBe(
    `${sha} ${project.base} Checkweigh Change things`,
  );
});

it("refuses a branch that moved or is gone, and passes on the remote's reason", async () => {
  const project = new Project();
  const changes = await project.run({ "a.txt": "two\n" });
  const theirs = project.commit("work", project.base, { b: "b" });
  await expect(project.repo.push("work", changes, COMMIT)).rejects.toThrow(/work is no longer at/);
  await expect(project.repo.push("absent", changes, COMMIT)).rejects.toThrow(Refused);
  expect(git(project.origin, "rev-parse", "work")).toBe(theirs);

  write(project.origin, { "hooks/pre-receive": "#!/bin/sh\necho Commits must be signed\nexit 1\n" });
  chmodSync(join(project.origin, "hooks/pre-receive"), 0o755);
  await expect(project.repo.push("main", changes, COMMIT)).rejects.toMatchObject({
    name: "Refused",
    message: expect.stringContaining("Commits must be signed"),
  });
});

it("pushes a merge whose patch is empty", async () => {
  const project = new Project();
  const base = project.commit("work", project.base, { "a.txt": "ours\n" });
  const mergeParent = project.commit("main", project.base, { "a.txt": "theirs\n" });
  const changes = await project.run({ "a.txt": "ours\n" }, base, mergeParent);
  expect(changes.patch).toHaveLength(0);
  await project.repo.push("work", changes, COMMIT);
  expect(git(project.origin, "log", "-1", "--format=%P", "work")).toBe(`${base} ${mergeParent}`);
  expect(await project.repo.listChanges(changes)).toEqual([]);
});

it.skipIf(spawnSync("ssh-keygen", ["-?"]).error)(
  "signs with an SSH key, given as a path or as text",
  async () => {
    const project = new Project();
    const key = join(project.folder, "key");
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    write(project.folder, { signers: `checkweigh@example.com ${readFileSync(`${key}.pub`)}` });
    const changes = await project.run({ "a.txt": "two\n" });
    const push = (signingKey) => project.open({ signingKey }).push("main", changes, COMMIT);
    expect(await push(key)).toBe(await push(readFileSync(key, "utf8")));
    const signers = `gpg.ssh.allowedSignersFile=${project.folder}/signers`;
    expect(git(project.origin, "-c", signers, "log", "-1", "--format=%G?", "main")).toBe("G");
    await expect(push(`${key}.missing`)).rejects.toThrow(/CHECKWEIGH_SIGNING_KEY/);
  },
);

it("lists changes for a commit made through the API", async () => {
  const project = new Project({ "a.txt": "one\n" });
  const changes = await project.run({ "a.txt": null, "b.txt": "one\n", bin: "\0\n\x01", empty: "" });
  const bytes = (text) => new TextEncoder().encode(text);
  expect(await project.repo.listChanges(changes)).toEqual([
    { path: "a.txt", mode: "100644", content: null },
    { path: "b.txt", mode: "100644", content: bytes("one\n") },
    { path: "bin", mode: "100644", content: bytes("\0\n\x01") },
    { path: "empty", mode: "100644", content: bytes("") },
  ]);
});

it("fetches and pushes over HTTP, and is refused without write access", async () => {
  const project = new Project();
  const sim = await startGitHubSim({ dir: join(project.folder, "sim") });
  onTestFinished(() => sim.close());
  sim.createRepo({ name: "acme/site" });
  const base = sim.commit("acme/site", { branch: "work", files: { "a.txt": "one\n" } });
  const as = (token) =>
    project.workspace().repo("acme/site", async () => ({
      url: `${sim.url}/acme/site.git`,
      authorization: `Basic ${btoa(`x-access-token:${token}`)}`,
    }));
  const worktree = await as(sim.token).checkout("issue-1", { base, mergeParent: null, carry: null });
  write(worktree.path, { "a.txt": "two\n" });
  const changes = { base, mergeParent: null, patch: (await worktree.capture()).patch };
  await expect(as(sim.addUser("outsider", "read")).push("work", changes, COMMIT)).rejects.toThrow(Refused);
  await as(sim.token).push("work", changes, COMMIT);
  expect(sim.readFile("acme/site", "a.txt", "work")).toBe("two\n");
});
