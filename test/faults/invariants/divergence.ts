import { Refused } from "@checkweigh/engine";
import type { SentWrite, World } from "../world/world";

/** After a divergence only its notice is written, and a dropped write is never reported as verified. */
export function watchDivergence(world: World): void {
  const { hub, time, setup } = world;
  const held = new Set<string>();
  const dropped = new Map<string, { write: SentWrite; ms: number }>();
  const endedByPeople = new Set<number>();
  const mergedByQueue = new Set<number>();
  const landed = new Set<string>();
  const keyOf = ({ command, method, args }: SentWrite): string =>
    JSON.stringify([command?.step.plan.commands[command.index], method === "setBody" || args]);

  const mayHideRerun = (runId: string, droppedMs: number): boolean =>
    world.hindrances.hasLaggedSince(droppedMs) ||
    !Object.values(hub.site.branches).some((sha) => runId.startsWith(sha));

  /** A write that was not needed, at some moment that a read could have shown, is not missed. */
  function isMissed(write: SentWrite, ms: number): boolean {
    // A train that is built again can differ from what is there in nothing but its commit's date.
    const [from, to] = write.args
      .slice(1)
      .map((sha) => (write.method === "moveBranch" && sha ? hub.commits.commit(String(sha)) : null));
    if (from && to && from.tree === to.tree && from.parents.join() === to.parents.join()) return false;
    // A stated limit: a check as it was before it failed looks like one that is being run again. So does a new head's.
    if (write.method === "rerunFailedJobs" && mayHideRerun(String(write.args[0]), ms)) return false;
    const shown = hub.versions.slice(hub.asOf(ms - 3 * setup.lagMs).index);
    return shown.every(({ site }) => {
      try {
        return hub.tryOut(world.viewer, write.edit, site).site !== site;
      } catch (error) {
        if (error instanceof Refused) return site !== hub.site;
        throw error;
      }
    });
  }

  world.on("ended", (issue) => endedByPeople.add(issue));
  world.on("merging", ({ pull, by }) => by === "queue" && mergedByQueue.add(pull.number));
  world.on("landed", (write) => landed.add(keyOf(write)));
  world.on("dropped", (write) => dropped.set(keyOf(write), { write, ms: time.ms }));

  world.on("event", ({ event, stream, after: { step, key } }) => {
    if (event.type === "hold.overtaken") {
      // A stated limit: the queue can merge the pull request of an item that is held.
      const wasQueued = mergedByQueue.has(world.tables.items.get(stream)?.pull ?? 0);
      if (!world.isDisconnected && !endedByPeople.has(key.number) && !wasQueued)
        world.fail("hold", `${stream} left its hold, and no person had ended it.`);
      held.delete(stream);
    }
    if (event.type === "hold.resolved" || event.type === "item.finished") held.delete(stream);
    if (event.type === "command.started" && held.has(stream) && step?.plan.transition !== "notice")
      world.fail("hold", `${stream} has diverged, and yet “${step?.plan.summary}” goes on.`);
    if (event.type !== "step.judged") return;

    if (event.verdict.status === "diverged") {
      held.add(stream);
      if (setup.mode === "liveness")
        world.fail("liveness", `“${step?.plan.summary}” was held: ${JSON.stringify(event.verdict.diffs)}`);
    }
    for (const [key, { write, ms }] of dropped) {
      if (
        event.verdict.status === "verified" &&
        write.command?.step.id === step?.id &&
        !landed.has(key) &&
        isMissed(write, ms)
      )
        world.fail(
          "verification",
          `${write.method} was dropped, and “${step?.plan.summary}” is reported as verified.`,
        );
    }
  });
}
