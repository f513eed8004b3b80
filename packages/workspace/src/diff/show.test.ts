import { chmodSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { git, Project } from "../testing/project";

async function shown(project, head, base = project.base) {
  const { files, hunksOf } = await project.repo.showDiff(base, head, null);
  return Promise.all(files.map(async (file, index) => ({ ...file, hunks: String(await hunksOf(index)) })));
}

it("lists the files after a diff of many megabytes, and gives each whole", async () => {
  const project = new Project();
  const files = { big: "0123456789\n".repeat(500_000), line: "x".repeat(3_000_000), small: "last\n" };
  const [big, line, small] = await shown(project, project.commit("work", project.base, files));
  expect([big.additions, line.additions, small.additions]).toEqual([500_000, 1, 1]);
  expect(big.hunks === `@@ -0,0 +1,500000 @@\n${"+0123456789\n".repeat(500_000)}`).toBe(true);
  expect(line.hunks.includes(`+${files.line}\n`)).toBe(true);
  expect(small.hunks).toBe("@@ -0,0 +1 @@\n+last\n");
});

it("gives each oddly named file its own lines and no other's", async () => {
  const project = new Project();
  const names = ["*", "-rf", ":(top)a", ":!b", "[a]", "a b", 'say "é"', "tab\tand\nbreak", "日本語"];
  const files = Object.fromEntries(names.map((name, index) => [name, `${index}\n`]));
  writeFileSync(Buffer.from(`${project.clone}/caf\xe9`, "latin1"), "latin\n");
  const listed = await shown(project, project.commit("work", project.base, files));
  expect(Object.fromEntries(listed.map(({ path, hunks }) => [path, hunks.replace(/^.*\n\+/, "")]))).toEqual({
    ...files,
    "caf\ufffd": "latin\n",
  });
});

it("tells binary files, renames, modes, links and submodules apart", async () => {
  const text = "line\n".repeat(30);
  const project = new Project({ old: text, run: "echo\n", gone: "x\n" });
  const withSubmodule = (sha) => {
    git(project.clone, "update-index", "--add", "--cacheinfo", `160000,${sha},vendor`);
    git(project.clone, "commit", "-m", "Set the submodule");
    git(project.clone, "push", "--force", project.origin, "HEAD:refs/heads/work");
    return git(project.clone, "rev-parse", "HEAD");
  };
  const [first, second] = ["1".repeat(40), "2".repeat(40)];
  const base = withSubmodule(first);
  chmodSync(join(project.clone, "run"), 0o755);
  symlinkSync("../outside", join(project.clone, "link"));
  project.commit("work", null, { bin: "\0hidden\n", old: null, new: `${text}more\n`, gone: null });

  expect(await shown(project, withSubmodule(second), base)).toMatchObject([
    { path: "bin", status: "added", isBinary: true, hunks: expect.stringContaining("+\0hidden") },
    { path: "gone", status: "deleted", mode: null, deletions: 1, hunks: "@@ -1 +0,0 @@\n-x\n" },
    { path: "link", mode: "120000", isBinary: false, hunks: expect.stringContaining("+../outside") },
    { path: "new", status: "renamed", previousPath: "old", hunks: expect.stringMatching(/ line\n\+more\n$/) },
    { path: "run", previousMode: "100644", mode: "100755", hunks: "" },
    {
      path: "vendor",
      mode: "160000",
      hunks: `@@ -1 +1 @@\n-Subproject commit ${first}\n+Subproject commit ${second}\n`,
    },
  ]);
});

it("shows an edit where it would land after the base moved the file, and names conflicts", async () => {
  const text = "line\n".repeat(30);
  const project = new Project({ "docs/ci.yml": text });
  const head = project.commit("work", project.base, { "docs/ci.yml": `${text}more\n` });
  const moved = project.commit("main", project.base, { "docs/ci.yml": null, ".github/ci.yml": text });
  expect(await shown(project, head, moved)).toMatchObject([{ path: ".github/ci.yml", additions: 1 }]);

  const clashing = project.commit("main", project.base, { "docs/ci.yml": `${text}other\n` });
  expect((await project.repo.showDiff(clashing, head, null)).conflicts).toEqual(["docs/ci.yml"]);
});
