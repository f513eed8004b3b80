import { chmodSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { git, Project, write } from "../testing/project";

const open = (project, name) =>
  project.repo.checkout(name, { base: project.base, mergeParent: null, carry: null });

it("removes the worktrees that are not kept, read-only folders included", async () => {
  const project = new Project();
  const [kept, dropped, removed] = await Promise.all(
    ["../Issue 1", "issue-2", "x"].map((name) => open(project, name)),
  );
  expect(dirname(kept.path)).toBe(dirname(dropped.path));
  write(dropped.path, { "locked/file": "x" });
  chmodSync(join(dropped.path, "locked"), 0o500);
  await project.repo.remove("x");
  expect(existsSync(removed.path)).toBe(false);
  await project.workspace().collect([{ repo: "Acme/Shop", name: "../Issue 1" }]);
  expect([kept.path, dropped.path, kept.cachePath].map(existsSync)).toEqual([true, false, true]);
});

it("past the disk limit drops caches, then mirrors that nothing uses", async () => {
  const project = new Project();
  const worktree = await open(project, "issue-1");
  const mirror = dirname(worktree.readPaths[0]);
  const full = project.workspace({ diskLimitBytes: 1000 });
  write(worktree.cachePath, { download: "x".repeat(50_000) });
  utimesSync(mirror, 0, 0);
  await full.collect([{ repo: "acme/shop", name: "issue-1" }]);
  expect([worktree.cachePath, mirror].map(existsSync)).toEqual([false, true]);
  await full.collect([]);
  expect(existsSync(mirror)).toBe(false);
  expect(existsSync(join((await open(project, "issue-1")).path, "a.txt"))).toBe(true);
});

it("repacks a mirror without losing an object that only a worktree knows", async () => {
  const project = new Project();
  const worktree = await open(project, "issue-1");
  const objects = worktree.readPaths[0];
  write(worktree.path, { "a.txt": "two\n" });
  const { tree } = await worktree.capture();
  write(objects, Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`00/tmp_obj_${n}`, ""])));
  await project.workspace().collect([{ repo: "acme/shop", name: "issue-1" }]);
  expect(existsSync(join(objects, tree.slice(0, 2), tree.slice(2)))).toBe(false);
  expect(readdirSync(join(objects, "pack")).filter((name) => name.endsWith(".pack"))).toHaveLength(1);
  expect(git(worktree.path, "show", `${tree}:a.txt`)).toBe("two");
});
