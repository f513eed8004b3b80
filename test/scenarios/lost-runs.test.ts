import { issueId } from "@checkweigh/domain";
import { createLoop, recoverRuns } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { functionRunners } from "./world/agent";
import { inClone, sh } from "./world/clone";
import { promptsOf } from "./world/reviewing";
import { createWorld, REPO, type World, type WorldOptions } from "./world/world";

const SECRET = "plum-otter-lantern";

/** The first implementing run does what `script` says, and its worker then dies. The next adds `second.txt`. */
async function dieAfter(script: string, options: WorldOptions = {}, prepare?: (world: World) => unknown) {
  let die = (): void => undefined;
  const died = new Promise<void>((resolve) => (die = resolve));
  const world = await createWorld({
    ...options,
    async agent({ role, count, place, write }) {
      if (role !== "implement") return undefined;
      if (count > 1) return write("second.txt", "second\n");
      await sh(place.path, script);
      die();
      return new Promise(() => undefined);
    },
  });
  await prepare?.(world);
  await world.store.setSecret(REPO, "TOKEN", SECRET);
  const issue = await world.file();
  await Promise.race([died, world.settle()]);
  return { world, issue };
}

/** Starts a worker on the disk that `world.engine` has, and lets the issue land. */
async function goOn(world: World, issue: number) {
  await recoverRuns(world.engine);
  world.driver.parts.loop = createLoop(
    world.engine,
    functionRunners(() => world.agent, world.turns),
  );
  await world.store.wake([{ id: issueId(REPO, issue) }]);
  await world.settle();
  const { stage, runs, failures } = await world.state(issue);
  expect({ stage, failures }).toEqual({ stage: "landed", failures: 0 });
  const { report } = runs[1];
  expect(report).toMatchObject({ failure: { cause: "lost" }, usage: { estimated: true } });
  expect(promptsOf(world, issue)[1]).toContain(report.failure.message);
  return {
    receipt: report.failure.message,
    history: /A run was lost with its worker, ([^|]*?) *\|/.exec((await world.issue(issue)).body)?.[1],
    pushed: (await inClone(world, `git diff --name-only origin/main origin/agent001/${issue}`)).split("\n"),
  };
}

it("keeps a lost run's edits for the next run, without what set-up wrote", async () => {
  const { world, issue } = await dieAfter("echo first > first.txt; : > .gitignore", {
    files: { ".gitignore": "cache/\n" },
    policy: {
      setup: ['echo "$TOKEN" > .npmrc; echo more >> README.md; mkdir -p cache; echo x > cache/x; sleep 0.1'],
    },
  });
  expect(await goOn(world, issue)).toEqual({
    receipt: "Its worker stopped. Its edits were recovered from the disk, untested.",
    history: "and its edits were kept",
    pushed: [".gitignore", "first.txt", "second.txt"],
  });
  expect(promptsOf(world, issue)[1]).toContain("already holds the changes of an earlier run");
});

it.each([
  ["hold a secret", "cp .npmrc first.txt", /held the secret TOKEN, so they were discarded/],
  ["are too large", "head -c 60000000 /dev/urandom > first.bin", /could not be kept: .*MB/],
])("drops them if they %s", async (_, script, receipt) => {
  const { world, issue } = await dieAfter(script, { policy: { setup: ['echo "$TOKEN" > .npmrc'] } });
  expect(await goOn(world, issue)).toEqual({
    receipt: expect.stringMatching(receipt),
    history: "and its edits with it",
    pushed: ["second.txt"],
  });
});

it("says that they are lost where the disk is gone", async () => {
  const { world, issue } = await dieAfter("echo first > first.txt");
  world.restart();
  expect(await goOn(world, issue)).toEqual({
    receipt: "Its worker stopped. Any edits that it made were lost.",
    history: "and its edits with it",
    pushed: ["second.txt"],
  });
});

it("leaves out a submodule's commit that may be nowhere else, and claims no edits then", async () => {
  const commit = "cd lib; echo 2 > version; git commit -qam Two";
  const { world, issue } = await dieAfter(
    commit,
    { env: { CHECKWEIGH_LINKED_REPOS: "acme/lib" } },
    async (world) => {
      world.sim.createRepo({ name: "acme/lib", files: { version: "1\n" } });
      await inClone(world, "git submodule -q add ../lib lib; git commit -qm 'Add a submodule'; git push -q");
    },
  );
  expect(await goOn(world, issue)).toEqual({
    receipt: "Its worker stopped. It left no edits to keep. Left out: lib",
    history: "and left no edits",
    pushed: ["second.txt"],
  });
});
