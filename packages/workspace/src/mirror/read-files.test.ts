import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Project } from "../testing/project";

it("reads files and folders, through links that stay inside the commit", async () => {
  const project = new Project({ "AGENTS.md": "rules", "kit/ä/run.sh": "run", "skills/own.md": "own" });
  const links = {
    "CLAUDE.md": "AGENTS.md",
    "skills/linked": "../kit/ä",
    outside: "/etc/hostname",
    dangling: "nothing",
    loop: "loop",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(project.clone, path));
  chmodSync(join(project.clone, "kit/ä/run.sh"), 0o755);
  const commit = project.commit("main", null, {});

  const paths = ["outside", "missing", "dangling", "loop", "AGENTS.md/x", "CLAUDE.md", "skills"];
  const { files, leftOut } = await project.repo.readFiles(commit, paths);
  expect(
    files
      .map(({ path, content, isExecutable }) => [path, Buffer.from(content).toString(), isExecutable])
      .sort(),
  ).toEqual([
    ["CLAUDE.md", "rules", false],
    ["skills/linked/run.sh", "run", true],
    ["skills/own.md", "own", false],
  ]);
  expect(leftOut).toEqual([]);
});

it("leaves out the largest files past its limit, and ends in a folder that links to itself", async () => {
  const project = new Project({ "skills/big": new Uint8Array(21 * 2 ** 20), "skills/small": "x" });
  symlinkSync(".", join(project.clone, "skills/again"));
  const { files, leftOut } = await project.repo.readFiles(project.commit("main", null, {}), ["skills"]);
  expect(files.map(({ path }) => path)).toContain("skills/small");
  expect(leftOut).toContain("skills/big");
});
