import type { Attempt, World } from "../world/world";

/**
 * The commits that the base may have seemed to be at for this command, newest first. GitHub pins a merge's head and
 * not its base, so a base that moves after the engine's last look is beyond it. So is one that moves just before
 * the queue merges.
 */
export function basesFor(
  { hub, hindrances, time }: World,
  command: Attempt["command"],
  branch: string,
): string[] {
  const first = hub.asOf(hindrances.knownBy(command?.ms ?? time.ms, "github"));
  const bases = hub.versions.slice(first.index).flatMap(({ site }) => site.branches[branch] ?? []);
  return [...new Set(bases.toReversed())];
}

/** Of those, the ones that the engine has had no time to see replaced. */
export function basesForQueue(world: World, command: Attempt["command"], branch: string): string[] {
  const { hub, hindrances, time } = world;
  const settled = hub.versions.findLast(({ ms }) => hindrances.couldReact(ms, time.ms));
  const since = hub.versions.slice(settled?.index ?? 0).map(({ site }) => site.branches[branch]);
  return basesFor(world, command, branch).filter((base) => since.includes(base));
}

/** A stated limit: GitHub dropped the write that takes it out, so its item is held and has said that it may still merge. */
export function isHeldInQueue({ items }: World, command: Attempt["command"]): boolean {
  const pull = command?.step.plan.commands.find((one) => one.kind === "github.enqueue")?.pull;
  return [...items.values()].some(({ hold }) =>
    hold?.step.plan.commands.some((one) => one.kind === "github.dequeue" && one.pull === pull),
  );
}
