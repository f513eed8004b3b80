import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { git, Project } from "../testing/project";

const MANY = Object.fromEntries(
  Array.from({ length: 450 }, (_, index) => [`lib/${"deep/".repeat(18)}file-${index}.txt`, `${index}\n`]),
);
const UNTOUCHED = Object.keys(MANY)[0];
const FILES = { ...MANY, "src/a.txt": "one\n", "src/b.txt": "two\n", ".gitignore": "deps/\n" };

const open = (project, name, base = project.base) =>
  project.repo.checkout(name, { base, mergeParent: null, carry: null });
const sh = (cwd, script) => execFileSync("sh", ["-ec", script], { cwd });
const sparesOf = (project) => {
  const folder = join(project.root, "acme/shop/spares");
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
};

/** Every entry but the folder's own `.git`, with its mode and its content. */
function contentsOf(folder) {
  const paths = fs.readdirSync(folder, { recursive: true }).filter((path) => !/^\.git(\/|$)/.test(path));
  return paths.sort().map((path) => {
    const stats = fs.lstatSync(join(folder, path));
    return [path, stats.mode, stats.isFile() ? fs.readFileSync(join(folder, path), "utf8") : null];
  });
}

function cloneOf(project, commit) {
  const folder = fs.mkdtempSync(join(project.folder, "fresh-"));
  git(folder, "clone", "--quiet", project.origin, ".");
  git(folder, "checkout", "--quiet", commit);
  return contentsOf(folder);
}

it("starts a large worktree from the files of one that was removed, and writes only what differs", async () => {
  const project = new Project(FILES);
  const first = await open(project, "issue-1");
  const { mtimeMs } = fs.statSync(join(first.path, UNTOUCHED));
  await project.repo.remove("issue-1");
  expect([fs.existsSync(first.path), sparesOf(project).length]).toEqual([false, 1]);

  const later = project.commit("main", project.base, { "src/a.txt": null, "src/c.txt": "three\n" });
  const second = await open(project, "issue-2", later);

  expect(fs.statSync(join(second.path, UNTOUCHED)).mtimeMs).toBe(mtimeMs);
  expect(contentsOf(second.path)).toEqual(cloneOf(project, later));
  expect(git(second.path, "status", "--porcelain")).toBe("");
  expect(await second.capture()).toMatchObject({ changedSinceCheckout: [] });
  expect(sparesOf(project)).toEqual([]);
});

it("lets nothing that a run left reach the next worktree", async () => {
  const project = new Project(FILES);
  const expected = cloneOf(project, project.base);
  const leftovers = [
    "echo new > src/new.txt; mkdir -p deps/x empty; echo x > deps/x/y; rm src/b.txt",
    // The size and the time of the last change stay as they were.
    "cp -p src/a.txt was; echo eno > src/a.txt; touch -r was src/a.txt",
    "echo '*.txt text eol=crlf' > src/.gitattributes; echo changed > src/a.txt",
    "mv src elsewhere; ln -s elsewhere src",
    "git init --quiet src",
    "mkfifo src/pipe",
    "chmod 600 src/a.txt",
    "chmod 700 src",
    "chmod 700 .",
    "git update-index --assume-unchanged src/a.txt; echo hidden > src/a.txt; git config user.name Other",
  ];
  let worktree = await open(project, "issue-0");
  for (const [index, script] of leftovers.entries()) {
    sh(worktree.path, script);
    await project.repo.remove(`issue-${index}`);
    worktree = await open(project, `issue-${index + 1}`);

    expect(contentsOf(worktree.path), script).toEqual(expected);
    expect(fs.statSync(worktree.path).mode, script).toBe(fs.statSync(project.clone).mode);
    expect(git(worktree.path, "config", "user.name")).toBe("Agent");
  }
});

it("undoes what a proof's trial staged, though git would take the file for unchanged", async () => {
  const project = new Project({ ...FILES, ".gitattributes": "* text\n" });
  const first = await open(project, "issue-1-proof");
  sh(first.path, "printf 'one\\r\\n' > src/a.txt");
  await first.forTrials();
  await project.repo.remove("issue-1-proof");
  expect(sparesOf(project)).toHaveLength(1);

  expect(contentsOf((await open(project, "issue-2")).path)).toEqual(cloneOf(project, project.base));
});

it("keeps no spare of a small tree, nor of one that another process checked out last", async () => {
  const small = new Project();
  await open(small, "issue-1");
  await small.repo.remove("issue-1");
  const large = new Project(FILES);
  await open(large, "issue-1");
  fs.writeFileSync(join(large.root, "acme/shop/indexes/issue-1/user"), "another");
  await large.repo.remove("issue-1");

  expect([sparesOf(small), sparesOf(large)]).toEqual([[], []]);
});

it("keeps four spares at most, gives each to one worktree, and drops them first when the disk is short", async () => {
  const project = new Project(FILES);
  const names = ["a", "b", "c", "d", "e"];
  for (const name of names) await open(project, name);
  for (const name of names) await project.repo.remove(name);
  expect(sparesOf(project)).toHaveLength(4);

  const taken = await Promise.all(["f", "g", "h"].map((name) => open(project, name)));
  for (const { path } of taken) expect(git(path, "status", "--porcelain")).toBe("");
  expect(sparesOf(project)).toHaveLength(1);

  await project.workspace().collect([]);
  expect(sparesOf(project)).toHaveLength(1);
  await project.workspace({ diskLimitBytes: 1 }).collect([]);
  expect(sparesOf(project)).toEqual([]);
});
