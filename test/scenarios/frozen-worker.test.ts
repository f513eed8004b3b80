import { issueId, MINUTE } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { createWorld, REPO, type World } from "./world/world";

type Freeze = () => Promise<void>;

/** The worker stops when the log has recorded the command's start, and has not yet heard so. */
const afterStarting = (kind: string) => (world: World, freeze: Freeze) => {
  world.engine.store = {
    ...world.store,
    async append(...args) {
      const appended = await world.store.append(...args);
      const { step } = appended.state;
      const started = step?.progress.findIndex((one) => one?.startedAt && !one.endedAt);
      if (step?.plan.commands[started]?.kind === kind) await freeze();
      return appended;
    },
  };
};

/** The worker stops after its last call to the forge, with the commit still to make. */
function beforeCommitting({ engine }: World, freeze: Freeze) {
  const { workspace } = engine;
  engine.workspace = {
    ...workspace,
    repo(...args) {
      const git = workspace.repo(...args);
      return { ...git, push: async (...push) => freeze().then(() => git.push(...push)) };
    },
  };
}

it.for([
  ["adds a label", afterStarting("github.addLabel")],
  ["makes a commit", beforeCommitting],
])("a worker that is frozen as it %s writes nothing once another has merged the issue", async ([, stop]) => {
  const world = await createWorld({ policy: { risk: { merge: "low" } } });
  let [onFrozen, thaw] = [() => {}, () => {}];
  const frozen = new Promise((resolve) => (onFrozen = resolve));
  const thawed = new Promise((resolve) => (thaw = resolve));
  stop(world, () => (onFrozen(), thawed));
  const issue = await world.file();
  const first = world.settle();
  await frozen;

  world.skip(MINUTE);
  world.restart();
  await world.store.wake([{ id: issueId(REPO, issue) }]);
  await world.settle();
  expect(await world.state(issue)).toMatchObject({ outcome: "merged" });
  const labels = await world.labels(issue);

  thaw();
  await first;
  expect(await world.branches()).toEqual(["main"]);
  expect(await world.labels(issue)).toEqual(labels);
});
