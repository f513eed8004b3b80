import { parkingOf } from "@checkweigh/domain";
import type { Attempt, World } from "../world/world";

const FENCED = ["command.started", "command.ended", "step.executed", "step.failed"];

/** A worker whose step another has taken records nothing more, and no item or agent is in two runs at once. */
export function watchLeases(world: World): void {
  const running = new Map<Attempt, { step: string | undefined; agent: string | null | undefined }>();

  world.on("event", ({ event, after: { step } }) => {
    const attempt = world.time.context;
    if (attempt && event.type === "status.sent") attempt.writesStatus = true;
    if (!attempt || !step) return;
    if (event.type === "step.leased") attempt.fence = event.fence;
    if (FENCED.includes(event.type) && attempt.fence !== null && attempt.fence !== step.fence)
      world.fail(
        "fence",
        `A worker recorded ${event.type} under fence ${attempt.fence}, after ${step.fence} was given out.`,
      );
    if (event.type === "command.started") attempt.command = { step, index: event.index, ms: world.time.ms };
  });

  world.on("arriving", ({ command, method, attempt }) => {
    if (!command && !(attempt?.writesStatus && /^(c|editC|deleteC)omment$/.test(method)))
      world.fail("fence", `${method} was sent with no recorded start.`);
  });

  world.on("runStarted", (attempt) => {
    if (attempt.isTimedOut) return;
    const state = world.items.get(attempt.item);
    const run = { step: state?.step?.id, agent: state?.agent };
    for (const [other, { step, agent }] of running) {
      if (other.isTimedOut || step === run.step) continue;
      // A stop frees the agent at once, while its run takes a moment to end.
      const owner = world.items.get(other.item);
      const isAtWork = owner?.step?.status === "executing" && !parkingOf(owner);
      if (other.item === attempt.item) world.fail("agents", `${attempt.item} has two agents at work.`);
      else if (agent && agent === run.agent && isAtWork)
        world.fail("agents", `${agent} is at work on two items.`);
    }
    running.set(attempt, run);
  });
  world.on("runEnded", (attempt) => running.delete(attempt));
}
