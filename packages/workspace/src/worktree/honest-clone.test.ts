import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { COMMIT, git, Project, write } from "../testing/project";

const open = (project, start = {}) =>
  project.repo.checkout("issue-1", { base: project.base, mergeParent: null, carry: null, ...start });
const read = ({ path }, name, encoding = "utf8") => fs.readFileSync(join(path, name), encoding);
const changed = async (worktree) => (await worktree.capture()).changedSinceCheckout;
/** What the commit holds for a file, without git's conversions. */
const stored = async (project, worktree, name) =>
  git(
    join(project.root, "acme/shop/mirror.git"),
    "cat-file",
    "blob",
    `${(await worktree.capture()).tree}:${name}`,
  );

describe("attributes", () => {
  const attributes = "*.sh text eol=lf\n*.bat eol=crlf\n*.c ident\n*.ps1 working-tree-encoding=UTF-16LE\n";

  it("apply to what is stored and to what is checked out, so a clone is clean", async () => {
    const project = new Project({ ".gitattributes": attributes, "a.bat": "a\r\n", "a.c": "$Id$\n" });
    const worktree = await open(project);
    expect([read(worktree, "a.bat"), read(worktree, "a.c")]).toEqual([
      "a\r\n",
      expect.stringMatching(/^\$Id: \w{40}/),
    ]);
    expect([git(worktree.path, "status", "--porcelain"), await changed(worktree)]).toEqual(["", []]);

    write(worktree.path, { "b.sh": "a\r\nb\r\n", "b.ps1": Buffer.from("é\n", "utf16le") });
    expect(await stored(project, worktree, "b.sh")).toBe("a\nb");
    expect(await stored(project, worktree, "b.ps1")).toBe("é");
  });

  it("that git cannot apply to a file leave out only that file, and say why", async () => {
    const worktree = await open(new Project({ ".gitattributes": "*.ps1 working-tree-encoding=UTF-16\n" }));
    write(worktree.path, { a: "1", "b.ps1": "plain text", c: "1" });
    expect(await worktree.capture()).toMatchObject({
      changedSinceCheckout: ["a", "c"],
      leftOut: { refusals: [expect.stringContaining("BOM is required in 'b.ps1'")] },
    });
  });

  it("of an earlier run leave no trace in the next", async () => {
    const project = new Project({ "a.bat": "a\n", "d/b.bat": "b\n" });
    const carry = await project.run({ ".gitattributes": attributes });
    const { path } = await open(project);
    write(path, { "d/.gitattributes": "* eol=crlf\n", "d/b.bat": "changed" });
    expect(read(await open(project), "d/b.bat")).toBe("b\n");
    expect(read(await open(project, { carry }), "a.bat")).toBe("a\r\n");
    expect(read(await open(project), "a.bat")).toBe("a\n");
  });

  it("hide nothing from grading, and choose no merge driver", async () => {
    const project = new Project({ ".gitattributes": "* binary merge=union\n", "a.txt": "one\n" });
    const changes = await project.run({ "a.txt": "ours\n" });
    const main = project.commit("main", project.base, { "a.txt": "theirs\n" });
    expect(await project.repo.compareUnpublished(main, changes)).toMatchObject({
      conflicts: ["a.txt"],
      diff: { files: [{ path: "a.txt", additions: 1, deletions: 1 }] },
    });
  });
});

describe("refs", () => {
  it("answer as a clone's do, and fetching needs no forge", async () => {
    const project = new Project();
    git(project.clone, "tag", "-am", "First", "v1.0.0");
    const base = project.commit("agent/1", project.base, { work: "1" });
    const main = project.commit("main", project.base, { news: "1" });
    const other = project.commit("release/1.x", project.base, { fix: "1" });
    git(project.clone, "tag", "light");
    git(project.clone, "push", "--tags", project.origin);
    const origin = await project.repo.origin({ name: "main", sha: main });
    const { path } = await open(project, { base, origin, branch: "agent/1" });
    fs.renameSync(project.origin, `${project.origin}.away`);

    const names = ["main", "origin/main", "origin/HEAD", "origin/release/1.x", "light", "@{upstream}"];
    expect(git(path, "rev-parse", ...names).split("\n")).toEqual([main, main, main, other, other, base]);
    expect(git(path, "merge-base", "origin/main", "HEAD")).toBe(project.base);
    expect(git(path, "describe")).toMatch(/^v1\.0\.0-1-g/);
    expect(git(path, "status", "--short", "--branch")).toBe("## agent/1...origin/agent/1");
    expect(git(path, "config", "remote.origin.url")).toBe(project.origin);
    git(path, "fetch", "origin", "main");
    expect(git(path, "rev-parse", "FETCH_HEAD")).toBe(main);
    expect(() => git(path, "push", "origin", "HEAD:new")).toThrow(/only-Checkweigh-pushes/);
  });

  it("follow the forge from one run to the next", async () => {
    const project = new Project();
    const main = { name: "main", sha: project.base };
    project.commit("old", project.base, {});
    await project.repo.origin(main);
    git(project.origin, "branch", "-m", "old", "old/new");
    const { path } = await open(project, { origin: await project.repo.origin(main), branch: "main" });
    expect(git(path, "for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes")).toBe(
      "HEAD\nmain\nold/new",
    );
  });
});

describe("scratch", () => {
  it("stays out though the agent stages everything, while a submodule goes in", async () => {
    const project = new Project();
    const worktree = await open(project);
    write(worktree.path, { "made [1].txt": "1", "out/x": "1", wanted: "1" });
    expect(await worktree.settle()).toEqual({ tracked: [], made: ["made [1].txt", "out/x", "wanted"] });
    expect(git(worktree.path, "status", "--porcelain")).toBe("");

    for (const folder of ["reference", "library"]) git(worktree.path, "clone", project.clone, folder);
    write(worktree.path, { ".gitmodules": '[submodule "x"]\npath = library\nurl = ../x\n', "out/mine": "1" });
    git(worktree.path, "add", "--all");
    git(worktree.path, "add", "--force", "wanted");
    git(worktree.path, "init", "unstaged");
    expect(await worktree.capture()).toMatchObject({
      changedSinceCheckout: [".gitmodules", "library", "out/mine", "wanted"],
      leftOut: { repositories: ["unstaged", "reference"] },
    });
  });

  it("stays out when the agent stops ignoring it, unlike the agent's own ignored files", async () => {
    const project = new Project({ ".gitignore": "deps/\n*.log\n" });
    write((await open(project)).path, { "earlier.log": "1" });
    await open(project);
    const worktree = await open(project);
    write(worktree.path, { "deps/a": "1", "deps/b": "1", "deps/c": "1", "set-up.log": "1" });
    await worktree.settle();
    write(worktree.path, { ".gitignore": "", "deps/b": "2", "mine.log": "1" });
    git(worktree.path, "add", "deps/c");
    expect(await changed(worktree)).toEqual([".gitignore", "deps/b", "deps/c", "earlier.log", "mine.log"]);
  });

  it("stays out if the agent's git no longer hides it", async () => {
    const worktree = await open(new Project({ ".gitignore": "!shown\n" }));
    write(worktree.path, { made: "1", shown: "1" });
    await worktree.settle();
    git(worktree.path, "add", "--all");
    expect(await changed(worktree)).toEqual([]);
    write(worktree.path, { ".git/info/exclude": "mine\n", mine: "1" });
    git(worktree.path, "add", "--all");
    expect(await changed(worktree)).toEqual([]);
  });
});

describe("a damaged .git", () => {
  const objectOf = (path, sha) => join(path, ".git/objects", sha.slice(0, 2), sha.slice(2));

  async function withWork() {
    const project = new Project({ ".gitignore": "*.log\n", "a.txt": "one\n" });
    const worktree = await open(project);
    write(worktree.path, { "a.txt": "two\n", "b.log": "log\n" });
    // Git trusts the index for a file that is older than it.
    for (const name of ["a.txt", "b.log"]) fs.utimesSync(join(worktree.path, name), 1, 1);
    git(worktree.path, "add", "--force", ".");
    return { project, worktree, path: worktree.path };
  }

  it.each([
    ["objects", null, ["a.txt", "b.log"]],
    ["config", "[broken", ["a.txt", "b.log"]],
    ["HEAD", null, ["a.txt", "b.log"]],
    ["index", "not an index", ["a.txt"]],
  ])("loses no edit, with its %s gone or garbled", async (name, content, expected) => {
    const { project, worktree, path } = await withWork();
    write(path, { [`.git/${name}`]: content });
    expect(await changed(worktree)).toEqual(expected);
    expect(await stored(project, worktree, "a.txt")).toBe("two");
  });

  it("cannot put an object in the mirror under another's name", async () => {
    const { project, worktree, path } = await withWork();
    const [a, b] = git(path, "rev-parse", ":a.txt", ":b.log").split("\n");
    fs.rmSync(objectOf(path, a));
    fs.copyFileSync(objectOf(path, b), objectOf(path, a));
    const { patch } = await worktree.capture();
    await project.repo.push("main", { base: project.base, mergeParent: null, patch }, COMMIT);
    expect(git(project.origin, "show", "main:a.txt")).toBe("two");
    git(join(project.root, "acme/shop/mirror.git"), "fsck");
  });

  it("leads to no object or rule outside the worktree, and nothing is written through it", async () => {
    const { project, worktree, path } = await withWork();
    write(project.clone, { private: "private\n", rules: "new\n" });
    const sha = git(project.clone, "hash-object", "-w", "private");
    fs.appendFileSync(join(path, ".git/objects/info/alternates"), `${project.clone}/.git/objects\n`);
    git(path, "update-index", "--cacheinfo", `100644,${sha},a.txt`);
    git(path, "update-index", "--assume-unchanged", "a.txt");
    git(path, "config", "core.excludesFile", join(project.clone, "rules"));
    write(path, { ".git/info/exclude": null, new: "1" });
    fs.symlinkSync(join(project.clone, "rules"), join(path, ".git/info/exclude"));
    expect(await stored(project, worktree, "a.txt")).toBe("two");
    expect((await worktree.settle()).made).toContain("new");
    expect(read({ path: project.clone }, "rules")).toBe("new\n");
  });
});
