import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import { call, playbook, say, servePlaybook, when } from "../../packages/playbook/src/index";
import { pinnedBinary } from "../../scripts/pinned-tools.js";
import { clone, git, makeRepository, push, temporaryFolder } from "./project/checkout";
import { expectMerged, fileIssue, pullsOf, UNATTENDED, untilEntry } from "./project/issues";
import { startDemo, test, type Stack } from "./stack";

const EDIT = "echo 'module.exports.WEEK = w;' >> index.js";
let stack: Stack;

test.afterEach(() => stack.stop());

async function takeAnIssueToMerge() {
  expect(await stack.github("GET", `/repos/${stack.repo}/issues`)).toEqual([]);
  const issue = await fileIssue(stack, "Export the length of a week");
  const entry = await untilEntry(stack, issue, "approval");
  const [pull] = await pullsOf(stack, issue);
  expect(Date.now() - Date.parse(pull.created_at)).toBeLessThan(30_000);
  expect(entry).toMatchObject({
    risk: "high",
    summary: `Merge #${pull.number} into master (no checks were reported)`,
  });

  expect((await stack.cli("approve", entry.id)).code).toBe(0);
  await expectMerged(stack, issue);
  const folder = await clone(stack.cloneUrl);
  expect(await git(folder, "branch", "--show-current")).toBe("master");
  expect(await git(folder, "diff", "--numstat", "HEAD^")).toBe("1\t0\tindex.js");
  expect(readFileSync(join(folder, "index.js"), "utf8")).toMatch(/^module.exports.WEEK = w;$/m);
}

test("a shell command takes an issue on someone else's code, with no policy and no CI, to a merge", async () => {
  const command = `if [ "$CHECKWEIGH_ROLE" = implement ]; then ${EDIT}; fi`;
  stack = await startDemo(["--repo", await makeRepository(), "--runner-command", command]);
  await takeAnIssueToMerge();
});

test("so does Claude Code, found on PATH or named by its path, with a model that only ever answers in prose", async () => {
  const asked = (words: string) => (prompt: string) =>
    prompt.includes("Implement this issue") && prompt.includes(words);
  const model = await servePlaybook(
    playbook(
      when(asked("length of a week"), [call("Bash", { command: EDIT }), say("Exported it.")]),
      when(asked("Start a changelog"), [
        call("Bash", { command: "echo '# Changes' > CHANGES.md" }),
        say("Started it."),
      ]),
      when(() => true, [say("Nothing to add.")], { repeatable: true }),
    ),
  );
  const [path, bin] = [await pinnedBinary("claude"), temporaryFolder()];
  symlinkSync(path, join(bin, "claude"));
  try {
    stack = await startDemo(["--repo", await makeRepository(), "--runner", "claude"], {
      HOME: temporaryFolder(),
      PATH: bin + delimiter + process.env.PATH,
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "dummy-key",
      CHECKWEIGH_RUNNERS: JSON.stringify({ pinned: { kind: "claude", path, model: "claude-haiku-4-5" } }),
    });
    await takeAnIssueToMerge();

    await push(stack.cloneUrl, "master", { ".checkweigh.yml": `${UNATTENDED}runner: pinned\n` });
    await expectMerged(stack, await fileIssue(stack, "Start a changelog"));
    expect(readFileSync(join(await clone(stack.cloneUrl), "CHANGES.md"), "utf8")).toBe("# Changes\n");
    expect(model.requests.at(-1)?.model).toBe("claude-haiku-4-5");
    model.assertConsumed();
  } finally {
    await model.close();
  }
});
