import { CHORE } from "../world/setup";
import type { World } from "../world/world";

/** The schedule comes due twice. */
const SLOTS = 2;

/** A chore is started once for each time that it is due, and not while the last is open. Returns the last check. */
export function watchChores(world: World): () => void {
  const { hub, setup } = world;
  const started = new Set<number>();

  world.on("event", ({ event, after: { step } }) => {
    const command =
      event.type === "command.started" &&
      step?.plan.transition === "startChore" &&
      step.plan.commands[event.index];
    if (!command || command.kind !== "github.addLabel" || started.has(command.issue)) return;
    // A person can reopen an issue, and so can a revert.
    const open = [...started].find(
      (number) => !hub.site.issues[number]?.timeline.some(({ kind }) => kind === "closed"),
    );
    started.add(command.issue);
    world.reached.add("choreStarted");
    if (open || started.size > SLOTS)
      world.fail("doubled", `The chore is started once too often, as #${command.issue}.`);
  });

  return () => {
    if (setup.hasChore && setup.mode === "liveness" && started.size === 0)
      world.fail("liveness", `“${CHORE}” was never started.`);
  };
}
