import { describe, expect, it } from "vitest";
import { inClone, sh } from "./world/clone";
import { promptsOf, pullOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

/** The first run pushes `own.txt`, while main gains `moved`. Each later run is the next of `scripts`. */
async function afterMainMoves(scripts, moved = { "theirs.txt": "theirs\n" }) {
  const world = await createWorld({
    policy: { baseline: false, tests: ["test -f own.txt"] },
    async agent({ role, count, place }) {
      if (role !== "implement") return undefined;
      if (count === 1) world.sim.commit(REPO, { files: moved });
      await sh(place.path, count === 1 ? "echo own > own.txt" : scripts[count - 2]);
      return { finished: count > scripts.length || "own.txt" in moved };
    },
  });
  const issue = await world.file();
  await world.settle();
  const files = await world.rest("GET", `/pulls/${(await pullOf(world, issue)).number}/files`);
  return { world, issue, changed: files.map(({ filename }) => filename).sort() };
}

describe("main's changes are not taken for the agent's own after", () => {
  it.each([
    ["a merge", "git merge -q --no-edit origin/main"],
    ["a merge that is not committed", "git merge -q --no-commit origin/main"],
    ["a rebase", "git rebase -q origin/main"],
    ["a pull, and a repack", "git pull -q --no-rebase --no-edit origin main; git gc -q"],
    ["a fresh start on a branch of its own", "git checkout -q -b fix/it origin/main; echo own > own.txt"],
  ])("%s", async (_, script) => {
    const { world, issue, changed } = await afterMainMoves([`${script}; echo more > more.txt`]);
    expect(changed).toEqual(["more.txt", "own.txt"]);

    world.sim.commit(REPO, { files: { "theirs.txt": null } });
    await world.settle();
    await world.answer(issue, "approve");
    expect(await inClone(world, "ls *.txt")).toBe("more.txt\nown.txt");
  });
});

it("asks before a commit that the agent merged, and a force-push then removed, comes back", async () => {
  const world = await createWorld({
    policy: { risk: { merge: "low" } },
    async agent({ role, count, place }) {
      if (role !== "implement") return undefined;
      if (count === 1) world.sim.commit(REPO, { files: { "leak.csv": "customers\n" } });
      await sh(place.path, count === 1 ? "echo own > own.txt" : "git merge -q --no-edit origin/main");
      if (count === 2) await inClone(world, "git push -qf origin HEAD~1:main");
      return { finished: count === 2 };
    },
  });
  const issue = await world.file();
  await world.settle();
  expect(world.sim.readFile(REPO, "leak.csv")).toBeNull();
  expect((await world.state(issue)).step.plan.reasons).toContainEqual(
    expect.objectContaining({ code: "removedCommits", risk: "high" }),
  );
});

describe("an agent that goes back behind its branch's start", () => {
  async function afterHotfix(script) {
    const world = await createWorld({
      policy: { risk: { merge: "low" } },
      agent: async ({ role, place }) => void (role === "implement" && (await sh(place.path, script))),
    });
    world.sim.commit(REPO, { files: { "hotfix.txt": "mended\n" } });
    const issue = await world.file();
    await world.settle();
    return { world, state: await world.state(issue) };
  }

  it("undoes none of main's work unasked", async () => {
    const { world, state } = await afterHotfix("git reset -q --hard HEAD~1; echo own > own.txt");
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
    expect(state.step.plan.reasons.map(({ message }) => message)).toContain(
      "The agent went back to an older commit, so this may undo later work on main, in hotfix.txt.",
    );
  });

  it("needs no approval if it keeps those files, as an amended commit does", async () => {
    const { state } = await afterHotfix("echo own > own.txt; git add .; git commit -q --amend --no-edit");
    expect(state.outcome).toBe("merged");
  });
});

it("does not undo main's changes when the agent gives up the merge that it was handed", async () => {
  const { world, changed } = await afterMainMoves(
    ["git merge --abort; echo again > own.txt", "echo both > own.txt"],
    { "own.txt": "theirs\n", "theirs.txt": "theirs\n" },
  );
  expect(changed).toEqual(["own.txt"]);
  expect(world.sim.readFile(REPO, "own.txt", "agent001/1")).toBe("both\n");
});

it.each([
  [
    "fix/side",
    "git checkout -q -b fix/side; echo 1 > work; git add .; git commit -qm Work; git checkout -q -",
  ],
  ["stash", "echo 1 > work; git stash -qu"],
])(
  "tells an agent whose only work is in %s, and does not say that nothing needed changing",
  async (name, script) => {
    const world = await createWorld({
      async agent({ role, count, place }) {
        if (role === "implement") await sh(place.path, count === 1 ? script : `${script}; echo 2 > work`);
      },
    });
    const issue = await world.file();
    await world.settle();
    expect(promptsOf(world, issue)).toEqual([
      expect.any(String),
      expect.stringContaining(`between runs:\n- ${name}\n`),
    ]);
    expect((await world.state(issue)).stage).toBe("landed");
  },
);
