import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { Refused } from "@checkweigh/engine";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { COMMIT, git, Project, write } from "../testing/project";

const open = (project, start = {}) =>
  project.repo.checkout("issue-1", { base: project.base, mergeParent: null, carry: null, ...start });
const read = ({ path }, name) => fs.readFileSync(join(path, name), "utf8");
const changed = async (worktree) =>
  (await worktree.capture()).diff.files.map(({ status, path }) => `${status} ${path}`);

describe("checkout", () => {
  it("gives the agent a repository at the base, with no remote", async () => {
    const project = new Project();
    const worktree = await open(project);
    expect(git(worktree.path, "rev-parse", "HEAD")).toBe(project.base);
    expect(git(worktree.path, "status", "--porcelain")).toBe("");
    expect(git(worktree.path, "remote")).toBe("");
    expect(await worktree.capture()).toMatchObject({ patch: new Uint8Array(), changedSinceCheckout: [] });
  });

  it("undoes a former run but keeps ignored files", async () => {
    const project = new Project({ "a.txt": "one\n", "b.txt": "b\n", ".gitignore": "deps/\n" });
    const { path } = await open(project);
    write(path, { "a.txt": "two\n", "b.txt": null, "deps/x": "x", "new/y": "y", "new/.gitignore": "y" });
    const again = await open(project);
    expect(fs.readdirSync(path).sort()).toEqual([".git", ".gitignore", "a.txt", "b.txt", "deps"]);
    expect(read(again, "a.txt")).toBe("one\n");
  });

  it("leaves a merge's conflicts marked, and does not merge again under a carry that resolves them", async () => {
    const project = new Project();
    const base = project.commit("work", project.base, { "a.txt": "ours\n" });
    const mergeParent = project.commit("main", project.base, { "a.txt": "theirs\n" });
    const merging = await open(project, { base, mergeParent });
    expect(merging.unmarkedConflicts).toEqual([]);
    const unresolved = await merging.capture();
    expect(unresolved).toMatchObject({ changedSinceCheckout: [], diff: { conflictMarkers: ["a.txt"] } });
    const resumed = await open(project, {
      base,
      mergeParent,
      carry: { base, mergeParent, patch: unresolved.patch },
    });
    expect((await resumed.capture()).diff.conflictMarkers).toEqual(["a.txt"]);

    const carry = await project.run({ "a.txt": "both\n" }, base, mergeParent);
    const newer = project.commit("main", mergeParent, { "b.txt": "b\n" });
    for (const parent of [mergeParent, newer]) {
      const worktree = await open(project, { base, mergeParent: parent, carry });
      expect([worktree.unmarkedConflicts, read(worktree, "a.txt")]).toEqual([[], "both\n"]);
      expect(fs.existsSync(join(worktree.path, "b.txt"))).toBe(parent === newer);
    }
  });

  it("tells the markers of its own merge from lines that look like them", async () => {
    const project = new Project();
    const fixture = `${"<".repeat(7)} HEAD\na\n=======\nb\n${">".repeat(7)} ${project.base}\n`;
    const base = project.commit("work", project.base, { "a.txt": "ours\n" });
    const mergeParent = project.commit("main", project.base, { "a.txt": "theirs\n", "old.diff": fixture });
    const worktree = await open(project, { base, mergeParent });
    write(worktree.path, { "a.txt": read(worktree, "a.txt").replace(/^<.*\n/, ""), "new.diff": fixture });
    expect((await worktree.capture()).diff.conflictMarkers).toEqual(["a.txt"]);

    write(worktree.path, { "a.txt": "both\n" });
    const { patch, diff } = await worktree.capture();
    expect(diff.conflictMarkers).toEqual([]);
    const graded = await project.repo.compareUnpublished(mergeParent, { base, mergeParent, patch });
    expect(graded.diff).toMatchObject({ conflictMarkers: [], markerLookalikes: ["new.diff"] });
  });

  it("moves only a carry's own changes onto another base", async () => {
    const project = new Project();
    const dropped = project.commit("work", project.base, { "dropped.txt": "x\n" });
    const carry = await project.run({ "a.txt": "agent\n", "b.txt": "b\n" }, dropped);
    const base = project.commit("work", project.base, { "a.txt": "person\n" });
    const worktree = await open(project, { base, carry });
    expect((await worktree.capture()).diff.conflictMarkers).toEqual(["a.txt"]);
    expect(git(worktree.path, "status", "--porcelain")).toBe("M  a.txt\nA  b.txt");
  });
});

describe("capture", () => {
  it("leaves out what set-up changed, unless the agent changes it again", async () => {
    const worktree = await open(new Project({ lock: "1", config: "1", old: "old" }));
    write(worktree.path, { lock: "2", config: "2", built: "x", old: null });
    await worktree.settle();
    expect((await worktree.capture()).changedSinceCheckout).toEqual([]);
    write(worktree.path, { config: "3", feature: "y", built: null });
    expect(await changed(worktree)).toEqual(["modified config", "added feature"]);
  });

  it("keeps bytes, modes, links and odd names through a patch", async () => {
    const project = new Project({ "run.sh": "echo\n" });
    const worktree = await open(project);
    const files = {
      "crlf.txt": "a \r\n$Id: x $\r\n",
      bin: randomBytes(3000),
      '-é "q"\n\t*.txt': "odd",
      ":(top)": "",
    };
    write(worktree.path, files);
    fs.chmodSync(join(worktree.path, "run.sh"), 0o755);
    fs.symlinkSync("../outside", join(worktree.path, "link"));
    const { patch, tree } = await worktree.capture();

    const elsewhere = project.open({ root: join(project.folder, "other") });
    const carry = { base: project.base, mergeParent: null, patch };
    const { path } = await elsewhere.checkout("x", { base: project.base, mergeParent: null, carry });
    for (const [name, content] of Object.entries(files)) {
      expect(fs.readFileSync(join(path, name))).toEqual(Buffer.from(content));
    }
    expect(fs.statSync(join(path, "run.sh")).mode & 0o100).toBeTruthy();
    expect(fs.readlinkSync(join(path, "link"))).toBe("../outside");
    expect(git(project.origin, "rev-parse", `${await elsewhere.push("main", carry, COMMIT)}^{tree}`)).toBe(
      tree,
    );
  });

  it("makes the same tree from the patch, whatever files, folders and links trade places", async () => {
    const project = new Project();
    const entry = fc.tuple(
      fc.constantFrom("a", "a/b", "a/b/c", "d", "d/e f"),
      fc.constantFrom("link", "", "same\n".repeat(20), "other\r\n", "\0binary"),
    );
    const lay = (folder, entries) => {
      for (const name of ["a", "d"]) fs.rmSync(join(folder, name), { recursive: true, force: true });
      const placed = [];
      for (const [name, content] of entries) {
        if (placed.some((other) => `${name}/`.startsWith(`${other}/`) || other.startsWith(`${name}/`)))
          continue;
        placed.push(name);
        fs.mkdirSync(join(folder, name, ".."), { recursive: true });
        if (content === "link") fs.symlinkSync("d", join(folder, name));
        else fs.writeFileSync(join(folder, name), content);
      }
    };
    const layout = fc.array(entry, { minLength: 2, maxLength: 4 });
    const property = fc.asyncProperty(layout, layout, async (before, after) => {
      lay(project.clone, before);
      const base = project.commit("main", null, {});
      const worktree = await open(project, { base });
      lay(worktree.path, after);
      const { patch, tree } = await worktree.capture();
      const pushed = await project.repo.push("main", { base, mergeParent: null, patch }, COMMIT);
      lay(project.clone, after);
      git(project.clone, "add", "--all");
      const expected = git(project.clone, "write-tree");
      expect([tree, git(project.origin, "rev-parse", `${pushed}^{tree}`)]).toEqual([expected, expected]);
    });
    await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
  });

  it("refuses a patch over 20 MB, and a file that GitHub would not take", async () => {
    const worktree = await open(new Project());
    write(worktree.path, { big: `${"x".repeat(1023)}\n`.repeat(21 * 1024) });
    await expect(worktree.capture()).rejects.toThrow(/20 MB/);
    fs.truncateSync(join(worktree.path, "big"), 101 * 1024 * 1024);
    await expect(worktree.capture()).rejects.toThrow(/big is over the limit/);
  });
});

describe("whatever the agent does to git", () => {
  function plant(project, gitDir) {
    const program = join(project.folder, "planted.sh");
    fs.writeFileSync(program, `#!/bin/sh\ntouch "${project.folder}/ran"\n`, { mode: 0o755 });
    fs.mkdirSync(join(gitDir, "hooks"), { recursive: true });
    for (const hook of [
      "pre-commit",
      "pre-push",
      "post-checkout",
      "post-index-change",
      "reference-transaction",
    ]) {
      fs.copyFileSync(program, join(gitDir, "hooks", hook));
    }
    const config = `[core]\nfsmonitor=${program}\nhooksPath=${gitDir}/hooks\n[filter "x"]\nclean=${program}\nsmudge=${program}\n`;
    fs.appendFileSync(join(gitDir, "config"), config);
    return () => fs.existsSync(join(project.folder, "ran"));
  }

  it("no planted hook or configuration runs, nor the user's own", async () => {
    const project = new Project();
    const worktree = await open(project);
    const ran = plant(project, join(worktree.path, ".git"));
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(worktree.path, ".git/config"));
    vi.stubEnv("GIT_DIR", join(worktree.path, ".git"));
    onTestFinished(() => vi.unstubAllEnvs());
    write(worktree.path, { ".gitattributes": "* filter=x\n", "a.txt": "two\n" });
    const carry = { base: project.base, mergeParent: null, patch: (await worktree.capture()).patch };
    await project.repo.push("main", carry, COMMIT);
    expect(git(project.origin, "show", "main:a.txt")).toBe("two");
    expect(ran()).toBe(false);

    git(worktree.path, "status");
    expect(ran()).toBe(true);
    await open(project);
    expect(fs.readdirSync(join(worktree.path, ".git/hooks"))).toEqual([]);
  });

  it("nothing runs in a submodule, which moves with its HEAD", async () => {
    const project = new Project();
    fs.mkdirSync(join(project.clone, "sub"));
    git(project.clone, "update-index", "--add", "--cacheinfo", `160000,${project.base},sub`);
    const base = project.commit("main", null, {});
    const worktree = await open(project, { base });
    const sub = join(worktree.path, "sub");
    write(sub, { ".gitattributes": "* filter=x\n", file: "1" });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(sub, ...args);
    const ran = plant(project, join(sub, ".git"));
    write(sub, { file: "2" });
    expect(await changed(worktree)).toEqual(["modified sub"]);
    await open(project, { base });
    expect(ran()).toBe(false);
  });

  it("commits and a deleted .git hide no change, and nested repositories are no part of it", async () => {
    const worktree = await open(new Project({ "a.txt": "one\n", was: "a file\n" }));
    write(worktree.path, { "a.txt": "two\n", was: null, "was/x": "1", "app/y": "2", "app/deep/z": "3" });
    git(worktree.path, "commit", "-am", "Mine");
    for (const nested of ["was", "app", "app/deep"]) git(join(worktree.path, nested), "init");
    git(join(worktree.path, "was"), "commit", "--allow-empty", "-m", "Start");
    write(worktree.path, { ".git": null });
    const expected = ["modified a.txt", "deleted was"];
    expect(await changed(worktree)).toEqual(expected);
    expect(await changed(worktree)).toEqual(expected);
  });

  it("a link in place of a folder is neither read nor written through", async () => {
    const project = new Project({ "src/a.txt": "one\n" });
    const outside = join(project.folder, "outside");
    write(outside, { "a.txt": "private" });
    const worktree = await open(project);
    const swap = (path) => {
      fs.rmSync(path, { recursive: true });
      fs.symlinkSync(outside, path);
    };
    swap(join(worktree.path, "src"));
    swap(join(worktree.path, ".git"));
    expect(read(await open(project), "src/a.txt")).toBe("one\n");
    swap(join(worktree.path, "src"));
    expect(await changed(worktree)).toEqual(["added src", "deleted src/a.txt"]);
    swap(worktree.path);
    await expect(worktree.capture()).rejects.toThrow(Refused);
    expect(read(await open(project), "src/a.txt")).toBe("one\n");
    expect([fs.readdirSync(outside), read({ path: outside }, "a.txt")]).toEqual([["a.txt"], "private"]);
  });
});
