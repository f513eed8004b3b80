import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { COMMIT, git, Project } from "../testing/project";

const FILES = ["a.txt", "b.sh", "c.log", "d/e.txt", "d/f.log", "d/g h.bat", "u.wide"];
const CONTENTS = [
  "one\\n",
  "two\\r\\nlines\\r\\n",
  "mixed\\r\\nends\\n",
  "$Id: old $\\n",
  "nul\\0\\r\\n",
  "1234",
  "",
];
const IGNORES = ["*.log", "d/", "!d/f.log", "*.txt", "!a.txt", "/b.sh", "*.bat"];
const ATTRIBUTES = [
  ...["* text=auto", "*.sh text eol=lf", "*.bat text eol=crlf", "*.txt ident", "*.log -text", "*.txt text"],
  ...["*.txt binary", "*.wide working-tree-encoding=ISO-8859-1 text", "* text=auto eol=crlf"],
];

const file = fc.constantFrom(...FILES).map((name) => `'${name}'`);
const path = fc.oneof({ arbitrary: file, weight: 5 }, { arbitrary: fc.constant("d"), weight: 1 });
const rules = (lines, ...places) =>
  fc
    .tuple(fc.constantFrom(...places), fc.shuffledSubarray(lines, { minLength: 1, maxLength: 4 }))
    .map(([place, some]) => `printf '%s\\n' ${some.map((line) => `'${line}'`).join(" ")} > ${place}`);
const write = fc
  .tuple(file, fc.constantFrom(...CONTENTS))
  .map(([name, text]) => `put ${name} '${name === "'u.wide'" ? "\\351" : ""}${text}'`);
const on = (target, ...commands) =>
  fc.tuple(fc.constantFrom(...commands), target).map(([command, name]) => `${command} ${name}`);

const operation = fc.oneof(
  { arbitrary: write, weight: 5 },
  {
    arbitrary: on(path, "git add", "git add -f", "git add -f", "git add -fN", "git rm -r --cached"),
    weight: 5,
  },
  {
    arbitrary: on(path, "rm -r", "chmod +x", "git rm -rf", "git checkout --", "git reset --", "link"),
    weight: 3,
  },
  on(
    file,
    ...["--chmod=+x", "--assume-unchanged", "--skip-worktree"].map((flag) => `git update-index ${flag}`),
  ),
  fc.tuple(fc.constantFrom("mv", "git mv -f"), path, file).map((words) => words.join(" ")),
  rules(IGNORES, ".gitignore", "d/.gitignore", ".git/info/exclude"),
  rules(ATTRIBUTES, ".gitattributes", "d/.gitattributes", ".git/info/attributes"),
  {
    arbitrary: fc.constantFrom(
      ...["git add -A", "git add --renormalize .", "git commit -m Mine", "git commit -am Mine", "git gc"],
      ...["git stash", "git stash -u", "git stash pop", "git reset", "git reset --hard", "git clean -fd"],
      ...[
        "git checkout other",
        "git merge origin/other",
        "git checkout origin/other -- .",
        "git checkout -b new",
      ],
      ...[
        "git config core.autocrlf input",
        "git config core.fileMode false",
        "git update-index --split-index",
      ],
    ),
    weight: 5,
  },
);

const history = fc.tuple(
  rules(IGNORES, ".gitignore"),
  rules(ATTRIBUTES, ".gitattributes"),
  fc.array(write, { minLength: 5, maxLength: 8 }),
);

/**
 * Git looks again at a file whose time has changed, or is within a second of its index's. Giving every file a new time
 * in the past before each step keeps the clock from deciding what a changed attribute applies to.
 */
const PRELUDE = `
  put() { test -L d && rm d; mkdir -p d; rm -rf "$1"; printf "$2" > "$1"; }
  link() { rm -rf "$1"; ln -s nowhere "$1"; }
  age() { find . -name .git -prune -o -type f -exec touch -t "$1" {} +; }
`;

/** A step that fails is skipped, as a person would go on. */
function perform(cwd, steps, firstYear = 1980) {
  const aged = [...steps, ":"].map((step, at) => `age ${firstYear + at}01010000; ${step}`);
  const identity = { GIT_AUTHOR_NAME: "a", GIT_COMMITTER_NAME: "a", EMAIL: "a@example.com" };
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1", ...identity };
  spawnSync("sh", ["-c", PRELUDE + aged.join("\n")], { cwd, env, stdio: "ignore" });
}

const RUNS = Number(process.env.CHECKWEIGH_PROPERTY_RUNS ?? 15);

it(
  "pushes the tree that plain git commits after the same operations",
  { timeout: RUNS * 20_000 },
  async () => {
    const project = new Project();
    let round = 0;
    const steps = fc.array(operation, { minLength: 6, maxLength: 16, size: "max" });
    const property = fc.asyncProperty(history, history, steps, async (onMain, onOther, steps) => {
      const [base] = Object.entries({ main: onMain, other: onOther }).map(([branch, changes]) => {
        perform(project.clone, [changes.flat().join("; "), "git add -Af"]);
        return project.commit(branch, null, {});
      });
      const plain = join(project.folder, `plain-${++round}`);
      git(project.folder, "clone", "--branch", "main", project.origin, plain);
      perform(plain, steps);
      git(plain, "add", "--all");

      // The worktree is the last round's, so its leftovers are tried too. Only ignored files are meant to stay.
      const origin = await project.repo.origin({ name: "main", sha: base });
      const start = { base, mergeParent: null, carry: null, origin, branch: "main" };
      const worktree = await project.repo.checkout("issue-1", start);
      git(worktree.path, "clean", "-fdX");
      perform(worktree.path, steps);
      const { patch, tree } = await worktree.capture();
      const changes = { base, mergeParent: null, patch };
      const pushed = await project.repo.push(`result-${round}`, changes, { ...COMMIT, replaces: null });

      const expected = git(plain, "write-tree");
      expect(git(project.origin, "ls-tree", "-r", pushed)).toBe(git(plain, "ls-tree", "-r", expected));
      expect(tree).toBe(expected);
    });
    await fc.assert(property, { seed: 13, numRuns: RUNS, endOnFailure: true });
  },
);
