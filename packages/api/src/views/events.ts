import {
  describeCommand,
  describeEvent,
  type Instant,
  type KnownItemEvent,
  type Plan,
  type Recorded,
} from "@checkweigh/domain";

export interface EventView {
  version: number;
  at: Instant;
  type: string;
  person: string | null;
  text: string;
}

/** An event names its command only by number, so each is read against the plan before it. */
export function eventViews(history: Recorded<KnownItemEvent>[]): EventView[] {
  let plan: Plan | undefined;
  return history.map(({ version, at, actor, event }) => {
    if (event.type === "step.planned") plan = event.plan;
    const person = actor.kind === "person" ? actor.name : null;
    return { version, at, type: event.type, person, text: textOf(event, plan) };
  });
}

function textOf(event: KnownItemEvent, plan: Plan | undefined): string {
  if (event.type !== "command.started" && event.type !== "command.ended") return describeEvent(event);
  const command = plan?.commands[event.index];
  if (!command) return describeEvent(event);
  const progress = event.type === "command.started" ? "Started" : event.refusal ? "Refused" : "Done";
  return `${progress}: ${describeCommand(command)}`;
}
