import { SECOND } from "@checkweigh/domain";
import type { World } from "./world";

/**
 * The moments at which a change of mind or of the base is hardest to honour: in the middle of a step, at the gate,
 * during a proof, and in the merge queue. `boost` raises a fault's rate for the rare ones.
 */
export function atAwkwardMoments(world: World, act: (item: string, boost: number) => void): void {
  const { time, random, setup } = world;
  const within = (ms: number, item: string, boost: number): void => {
    if (!world.isCalm) time.after(random.between(0, ms), () => act(item, boost));
  };

  world.on("event", ({ event, stream, after: { step } }) => {
    if (event.type === "step.cleared") within(300, stream, step?.plan.change ? 4 : 0.5);
    if (event.type === "proof.asked" || event.type === "proof.started") within(3 * SECOND, stream, 6);
    if (event.type === "step.rejected") within(10 * SECOND, stream, 20);
    if (event.type !== "item.waiting") return;
    const { reason } = event.wait;
    if (reason === "github") within(SECOND, stream, step?.status === "executing" ? 4 : 0.5);
    if (reason === "approval" || reason === "bundled") within(5 * SECOND, stream, 6);
    if (reason === "mergeQueue") within((setup.queueMs ?? 0) / 10, stream, 15);
  });
}
