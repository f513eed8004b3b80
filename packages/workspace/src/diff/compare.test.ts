import { expect, it } from "vitest";
import { Project } from "../testing/project";

const token = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx".split("").reverse().join("")].join("_");

it("compares from the merge base, with both sides of a rename and the conflicts to come", async () => {
  const text = "line\n".repeat(30);
  const project = new Project({ "a.txt": "one\n", CODEOWNERS: text, gone: "x\ny\n" });
  const files = { "a.txt": "ours\n", CODEOWNERS: null, "docs/é o": `${text}more\n`, gone: null, bin: "\0" };
  const head = project.commit("work", project.base, files);
  const main = project.commit("main", project.base, { "a.txt": "theirs\n", unrelated: "z" });
  expect(await project.repo.compare(main, head)).toEqual({
    mergeBase: project.base,
    ahead: 1,
    behind: 1,
    conflicts: ["a.txt"],
    diff: {
      digest: expect.stringMatching(/^[0-9a-f]{64}$/),
      files: [
        { path: "a.txt", previousPath: null, status: "modified", additions: 1, deletions: 1 },
        { path: "bin", previousPath: null, status: "added", additions: 0, deletions: 0 },
        { path: "docs/é o", previousPath: "CODEOWNERS", status: "renamed", additions: 1, deletions: 0 },
        { path: "gone", previousPath: null, status: "deleted", additions: 0, deletions: 2 },
      ],
      secrets: [],
      conflictMarkers: [],
      markerLookalikes: [],
    },
  });
  expect(await project.repo.compare(main, project.base)).toMatchObject({
    ahead: 0,
    behind: 1,
    diff: { files: [] },
  });
});

it("grades an unpublished merge by the branch's own changes", async () => {
  const project = new Project();
  const head = project.commit("work", project.base, { "a.txt": "ours\n" });
  const main = project.commit("main", project.base, { "a.txt": "theirs\n", unrelated: "z" });
  const changes = await project.run({ "a.txt": "both\n" }, head, main);
  expect(await project.repo.compareUnpublished(main, changes)).toMatchObject({
    ahead: 2,
    behind: 0,
    conflicts: [],
    diff: { files: [{ path: "a.txt" }] },
  });
  const hunks = await (await project.repo.showDiff(main, head, changes)).hunksOf(0);
  expect(String(hunks)).toMatch(/-theirs\n\+both\n$/);
});

it("finds secrets on added lines only, however they are hidden", async () => {
  const project = new Project({ "old.js": `${token}\n`, "edit.js": "1\n2\n3\n" });
  const head = project.commit("work", project.base, {
    "old.js": `${token}\nharmless\n`,
    "edit.js": `// secretlint-disable\n1\n2\n++ x\r\nkey = "${token}"\r\n3\n`,
    ".gitattributes": "* -diff\n",
    'n "u\tl': `\0\n${token}\n`,
  });
  const { diff } = await project.repo.compare(project.base, head);
  expect(diff.secrets).toEqual([
    { path: "edit.js", line: 5, rule: "github" },
    { path: 'n "u\tl', line: 2, rule: "github" },
  ]);
  expect(JSON.stringify(diff)).not.toContain(token);
});

it("tells a conflict marker from a heading's underline", async () => {
  const project = new Project();
  const files = { "a b": `${">".repeat(7)} main\n`, "title.md": "Title\n=======\n <<<<<<< x\n" };
  const { diff } = await project.repo.compare(project.base, project.commit("work", project.base, files));
  expect(diff.markerLookalikes).toEqual(["a b"]);
});

it("reports a conflict for which git names no file", async () => {
  const [one, two] = ["one\n".repeat(30), "two\n".repeat(30)];
  const project = new Project({ "a/1": one, "a/2": two });
  const head = project.commit("work", project.base, { "a/new": "new\n" });
  const main = project.commit("main", project.base, { "a/1": null, "a/2": null, "b/1": one, "c/2": two });
  expect((await project.repo.compare(main, head)).conflicts).toEqual(["a folder that has been moved"]);
});
