import type { World } from "../world/world";

/** A disconnected repository is left with no item in progress, no agent and nothing in the inbox. */
export function checkDisconnection(world: World): void {
  const { tables } = world;
  const [item] = [...tables.items.values()].filter(({ outcome, agent }) => outcome === null || agent);
  const [entry] = [...tables.inbox.values()].flat();
  if (item) world.fail("disconnect", `${item.id} goes on after the disconnection.`);
  if (entry) world.fail("disconnect", `The inbox still says: ${entry.summary}`);
  if ([...tables.items.values()].some(({ outcome }) => outcome === "disconnected"))
    world.reached.add("endedByDisconnecting");
}
