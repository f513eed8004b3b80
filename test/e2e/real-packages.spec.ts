import { execFile } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { clone, git, writeFiles } from "./project/checkout";
import { eventually, expectMerged, fileIssue } from "./project/issues";
import { archiveOf, patchBetween, unpack } from "./project/npm-package";
import { startDemo, test, type Stack } from "./stack";

const SETUP = "tar -xzf tools.tgz";
const TESTS = "node_modules/.bin/tape 'test/*.js'";
const TOOLS = ["tape@5.3.2", "for-each@0.3.3", "has-symbols@1.0.2", "iconv-lite@0.5.1", "side-channel@1.0.4"];

let tools: string;
let stack: Stack;

test.beforeAll(async () => void (tools = await archiveOf(TOOLS)));
test.afterEach(() => stack?.stop());

async function repositoryOf(name: string, version: string, files: Record<string, string>): Promise<string> {
  const folder = await unpack(name, version);
  copyFileSync(tools, join(folder, "tools.tgz"));
  writeFiles(folder, {
    ".gitignore": "node_modules/\n",
    ".checkweigh.yml": JSON.stringify({ setup: [SETUP], tests: [TESTS] }),
    ...files,
  });
  await git(folder, "init", "--initial-branch=main");
  await git(folder, "lfs", "install", "--local");
  await commit(folder, `Import ${name} ${version}`);
  return folder;
}

async function commit(folder: string, message: string): Promise<void> {
  await git(folder, "add", "--all");
  await git(folder, "commit", "--message", message);
}

/** First it applies the release but for its fix. Only when it is shown the failing tests does it apply that too. */
function agentWith(patch: string, fixed: string, andThen = "true"): string {
  // With the filter on, git would try the patch on a file's pointer.
  const unfiltered = ["process=", "clean=", "smudge=", "required=false"].map((key) => `-c filter.lfs.${key}`);
  const apply = `echo ${Buffer.from(patch).toString("base64")} | base64 -d | git ${unfiltered.join(" ")} apply`;
  return `[ "$CHECKWEIGH_ROLE" = implement ] || exit 0
    if grep -q '^# fail'; then ${apply} --include=${fixed} && ${andThen}; else ${apply} --exclude=${fixed}; fi`;
}

/** Returns a fresh clone of main, which is clean and passes its own tests. */
async function takeToMerge(repository: string, agent: string, title: string): Promise<string> {
  stack = await startDemo(["--repo", repository, "--runner-command", agent]);
  const issue = await fileIssue(stack, title);
  const entries = async () => (await stack.api("/inbox")).entries;
  await eventually(entries, 240_000).not.toEqual([]);
  const [{ id, kind, summary }] = await entries();
  expect(kind, summary).toBe("approval");
  expect((await stack.cli("approve", id)).code).toBe(0);
  await expectMerged(stack, issue);

  const filter = ["-c", "filter.lfs.process=git-lfs filter-process", "-c", "filter.lfs.required=true"];
  const folder = await clone(stack.cloneUrl, "--recurse-submodules", ...filter);
  const { stdout } = await promisify(execFile)("sh", ["-c", `${SETUP} && ${TESTS}`], { cwd: folder });
  expect(stdout).toMatch(/^# ok$/m);
  // Without the index's dates, git reads every file again.
  await git(folder, "read-tree", "HEAD");
  expect(await git(folder, "status", "--porcelain")).toBe("");
  return folder;
}

const read = (folder: string, path: string) => readFileSync(join(folder, path), "utf8");

test("minimist 1.2.5 gets the change of 1.2.6, first wrong and then right", async () => {
  const agent = agentWith(await patchBetween("minimist", "1.2.5", "1.2.6"), "index.js");
  const repository = await repositoryOf("minimist", "1.2.5", {});
  const main = await takeToMerge(repository, agent, "A constructor's prototype can be polluted");

  const released = await unpack("minimist", "1.2.6");
  for (const path of ["index.js", "test/proto.js", "package.json"])
    expect(read(main, path)).toBe(read(released, path));
});

test("so does qs 6.10.2, with a submodule, LFS files and line-end rules", async () => {
  const repository = await repositoryOf("qs", "6.10.2", {
    ".gitattributes":
      "* text=auto\n*.md eol=crlf\n*.sh eol=lf\n*.tgz filter=lfs -text\ndist/* filter=lfs -text\n",
    "test/vendor.js": "require('../vendor/minimist');\n",
  });
  const upstream = await repositoryOf("minimist", "1.2.5", {});
  writeFiles(upstream, { "index.js": read(await unpack("minimist", "1.2.6"), "index.js") });
  await commit(upstream, "Take the fix of 1.2.6");
  await git(repository, "-c", "protocol.file.allow=always", "submodule", "add", upstream, "vendor/minimist");
  await git(repository, "config", "--file=.gitmodules", "submodule.vendor/minimist.url", "../minimist.git");
  await git(join(repository, "vendor/minimist"), "checkout", "HEAD^");
  await commit(repository, "Vendor minimist");

  const agent = agentWith(
    await patchBetween("qs", "6.10.2", "6.10.3"),
    "lib/parse.js",
    String.raw`git submodule update --remote && printf 'npm test\r\n' > check.sh`,
  );
  const main = await takeToMerge(repository, agent, "__proto__ is not ignored");

  const released = await unpack("qs", "6.10.3");
  for (const path of ["lib/parse.js", "test/parse.js", "dist/qs.js"])
    expect(read(main, path)).toBe(read(released, path));
  expect(await git(main, "show", "HEAD:dist/qs.js")).toMatch(/^version .*\noid sha256:/);
  expect(await git(main, "rev-parse", "HEAD:vendor/minimist")).toBe(await git(upstream, "rev-parse", "HEAD"));
  expect(read(main, "check.sh")).toBe("npm test\n");
  expect(read(main, "CHANGELOG.md")).toBe(read(released, "CHANGELOG.md").replaceAll("\n", "\r\n"));
  expect(await git(main, "ls-files", "--eol", "CHANGELOG.md")).toMatch(/^i\/lf +w\/crlf/);
});
