import { leaveQueue, pullOf, squash } from "../ports/github/pull-writes";
import { passesTests } from "./code";
import type { Attempt, World } from "./world";

/** GitHub's merge queue: after a while it tests each pull request on the base as it is then, and merges or ejects it. */
export function runMergeQueue(world: World): void {
  const { hub, time, random, setup, viewer } = world;
  const entries = new Map<number, object>();

  function settle(number: number, command: Attempt["command"]): void {
    const pull = hub.site.pulls[number];
    if (!pull) return;
    const { files, conflicts } = hub.commits.merge(hub.site.branches[pull.base] ?? "", pull.headSha);
    // A train or a revert that the queue ejects waits for a person, and in liveness mode nobody comes.
    const isSpared = setup.mode === "liveness" && /^(train|revert)\//.test(pull.head);
    const fails =
      (setup.checksMs !== null && !passesTests(files)) || (!isSpared && world.strikes("queueEjects"));
    if (conflicts.length > 0 || fails) {
      world.log(() => `the queue ejects #${number}`);
      const reason = conflicts.length > 0 ? "MERGE_CONFLICT" : "CI_FAILURE";
      return hub.write(viewer, (scope) => leaveQueue(scope, pullOf(scope, number), reason));
    }
    world.log(() => `the queue merges #${number}`);
    world.emit("merging", { pull, command, by: "queue" });
    hub.write(viewer, (scope) => squash(scope, pullOf(scope, number), pull.headSha));
  }

  world.on("landed", ({ method, args, command }) => {
    const pull =
      method === "enqueue" && Object.values(hub.site.pulls).find(({ nodeId }) => nodeId === args[0]);
    if (!pull || setup.queueMs === null) return;
    const { number } = pull;
    const entry = {};
    entries.set(number, entry);
    const whileQueued = (ms: number, act: () => unknown): unknown =>
      time.after(ms, () => entries.get(number) === entry && hub.site.pulls[number]?.isQueued && act());

    const ms = random.between(setup.queueMs / 2, setup.queueMs);
    whileQueued(ms, () => settle(number, command));
    if (world.strikes("personDequeues"))
      whileQueued(random.between(0, ms), () =>
        world.act(`takes #${number} out of the queue`, (scope) =>
          leaveQueue(scope, pullOf(scope, number), "MANUAL"),
        ),
      );
  });
}
