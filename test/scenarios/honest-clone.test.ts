import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { collect } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import { promptsOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const sh = ({ place }, script) =>
  execFileSync("sh", ["-ec", script], {
    cwd: place.path,
    env: { PATH: process.env.PATH },
    stdio: "pipe",
  }).toString();

/** Takes an issue to its pull request. Each implementing run is the next of `scripts`. */
async function land(scripts, { policy, ...options }) {
  const world = await createWorld({
    ...options,
    policy: { baseline: false, ...policy },
    agent(turn) {
      if (turn.role !== "implement") return undefined;
      sh(turn, scripts[turn.count - 1]);
      return { finished: turn.count === scripts.length };
    },
  });
  const issue = await world.file();
  await world.settle();
  const { stage, runs, work } = await world.state(issue);
  expect(stage).toBe("landed");
  const files = await world.rest("GET", `/pulls/${work.delivery.pull}/files`);
  return {
    world,
    prompts: promptsOf(world, issue),
    tests: runs.filter(({ role }) => role === "implement").map(({ report }) => report.tests),
    pushed: Object.fromEntries(
      files.map(({ filename, patch }) => [filename, patch?.match(/(?<=^\+).*/gm)?.join()]),
    ),
  };
}

describe("tests run on the tree that will be pushed", () => {
  it("names an ignored file that they need, which is pushed once it is added by force, and in later runs", async () => {
    const { prompts, tests, pushed } = await land(
      [
        "mkdir fixtures; echo data > fixtures/a.log; echo 1 > code",
        "git add -f fixtures/a.log; echo wrong > code",
        "echo 2 > code",
      ],
      { files: { ".gitignore": "*.log\n" }, policy: { tests: ["cat fixtures/a.log", "grep 2 code"] } },
    );
    expect(tests.map((results) => results.map(({ passed }) => passed))).toEqual([
      [false],
      [true, false],
      [true, true],
    ]);
    expect(prompts[1]).toMatch(/would not be pushed as they are:\n\n- fixtures\/a.log\n\n/);
    expect(prompts[2]).not.toContain("would not be pushed");
    expect(pushed).toEqual({ code: "2", "fixtures/a.log": "data" });
  });

  it("is helped by no patched dependency, empty folder, scratch checkout or line end, and pushes nothing that tests write", async () => {
    const helps =
      "grep -q patched deps/lib || test -d empty || test -f scratch/x || test $(wc -c < a.sh) = 3";
    const { prompts, tests, pushed } = await land(
      [
        "echo patched > deps/lib; mkdir empty; git init -q scratch; echo x > scratch/x; printf 'a\\r\\n' > a.sh",
        "echo 1 > mended",
      ],
      {
        files: { ".gitignore": "deps/\n", ".gitattributes": "*.sh text eol=lf\n" },
        policy: {
          setup: ["test -d deps || { mkdir deps; echo plain > deps/lib; echo same > deps/other; }"],
          tests: [`echo x > report; echo x >> README.md; test -f mended || ${helps}`],
        },
      },
    );
    expect(tests).toMatchObject([[{ passed: false }], [{ passed: true }]]);
    const named = prompts[1].match(/as they are:\n\n(.*?)\n\n/s)[1].split("\n");
    expect(named.sort()).toEqual(["- a.sh", "- deps/lib", "- empty/", "- scratch/x"]);
    expect(pushed).toEqual({ "a.sh": "a", mended: "1" });
  });

  it("gives them a clean clone with the change committed, which is not collected meanwhile", async () => {
    const world = await createWorld({
      defaultBranch: "trunk",
      policy: {
        setup: ["git rev-parse --verify -q origin/trunk"],
        tests: [
          "git status --porcelain; git branch --show-current; git diff --name-only origin/trunk...HEAD",
        ],
      },
    });
    const { workspace } = world.engine;
    const repo = workspace.repo;
    workspace.repo = (...args) => {
      const git = repo(...args);
      const checkout = (...given) => git.checkout(...given).finally(() => collect(world.engine));
      return { ...git, checkout };
    };
    const issue = await world.file();
    await world.settle();
    const { runs } = await world.state(issue);
    expect(runs[1].report.tests).toMatchObject([{ passed: true, output: "agent001/1\nissue-1.txt\n" }]);
    const trees = dirname(world.turns[0].place.path);
    expect(existsSync(trees) ? readdirSync(trees).filter((name) => name !== "issue-1") : []).toEqual([]);
  });
});

describe("what git would not commit", () => {
  it("is told: a refused file to the agent, and a nested repository in the transcript", async () => {
    const { world, prompts, pushed } = await land(["git init -q nested; echo 1 | tee kept a.ps1", "true"], {
      files: { ".gitattributes": "*.ps1 working-tree-encoding=UTF-16\n" },
    });
    expect(prompts[1]).toMatch(/`git add -A` fails:.*BOM is required in 'a.ps1'/s);
    expect(await world.store.transcript((await world.state(1)).runs[1].id, -1)).toMatchObject([
      { kind: "notice", text: expect.stringMatching(/^nested is left out/) },
    ]);
    expect(pushed).toEqual({ kept: "1" });
  });
});

describe("what set-up changes", () => {
  const files = { source: "1\n", generated: "1\n", lock: "old\n" };
  const setup = ["cp generated seen; cp source generated; echo new > lock"];

  it("is pushed if the change caused it, and not if the base has it too or it is untracked", async () => {
    const { pushed, tests } = await land(["echo 2 > source; git add -A; git commit -m Mine"], {
      files,
      policy: { setup, tests: ["cat seen"] },
    });
    expect(pushed).toEqual({ source: "2", generated: "2" });
    expect(tests).toMatchObject([[{ output: "2\n" }]]);
  });

  it("is pushed with no tests too, in whichever run, and over an edit by hand", async () => {
    const { pushed } = await land(["echo 2 > source", "echo 3 > source; echo mine > generated"], {
      files,
      policy: { setup },
    });
    expect(pushed).toEqual({ source: "3", generated: "3" });
  });

  it("is not pushed if it holds a secret, and the agent's work is kept", async () => {
    const world = await createWorld({
      policy: { setup: ['test ! -f .npmrc || echo "$TOKEN" >> .npmrc'], baseline: false },
      agent({ role, count, write }) {
        if (role !== "implement") return;
        write(".npmrc", count === 1 ? "registry\n" : null);
        if (count === 1) write("work", "1\n");
      },
    });
    await world.store.setSecret(REPO, "TOKEN", "plum-otter-lantern");
    const issue = await world.file();
    await world.settle();
    expect(promptsOf(world, issue)[1]).toContain("Set-up writes the secret TOKEN into a tracked file");
    const files = await world.rest("GET", `/pulls/${(await world.state(issue)).work.delivery.pull}/files`);
    expect(files.map(({ filename }) => filename)).toEqual(["work"]);
  });
});

describe("format commands", () => {
  it("run on the staged change before it is tested, and one that fails goes to the agent", async () => {
    const upper = "for f in $(git diff --cached --name-only) made; do tr a-z A-Z < $f > up; mv up $f; done";
    const { prompts, tests, pushed } = await land(["echo bad > code", "echo good > code"], {
      policy: { setup: ["echo made > made"], format: ["! grep bad code", upper], tests: ["cat code"] },
    });
    expect(prompts[0]).toContain("These then format your changes, and must succeed:\n- ! grep bad code");
    expect(prompts[1]).toContain("`! grep bad code` fails:\n\nbad");
    expect(tests).toMatchObject([[{ passed: false }], [{ passed: true, output: "GOOD\n" }]]);
    expect(pushed).toEqual({ code: "GOOD" });
  });
});
