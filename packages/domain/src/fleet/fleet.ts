import type { InboxRow, Verb } from "../events/projection";
import { refuse, type Refusal, type Stamp, type Stream } from "../events/stream";
import { lacksRole } from "../item/answer";
import { hashOf } from "../plan/hash";
import { isAfter, type Instant } from "../time/instant";

export const FLEET = "fleet";

export interface RunnerPause {
  message: string;
  /** When a usage limit resets. Null for a failed login, which lasts until a person says to try again. */
  until: Instant | null;
  since: Instant;
}

export interface FleetState {
  /** How many agents take work, and how many there have ever been. */
  size: number;
  highest: number;
  pausedRunners: Record<string, RunnerPause>;
}

export type FleetIntent =
  | { type: "resize"; size: number }
  | { type: "pauseRunner"; runner: string; message: string; until: Instant | null }
  | { type: "answer"; entry: string; verb: Verb };

export type FleetEvent =
  | { type: "fleet.resized"; size: number }
  | { type: "runner.paused"; runner: string; message: string; until: Instant | null }
  | { type: "runner.resumed"; runner: string };

export function agentName(number: number): string {
  return `agent${String(number).padStart(3, "0")}`;
}

export function isAgentName(name: string): boolean {
  return /^agent\d{3}$/i.test(name);
}

export const fleetStream: Stream<FleetState, FleetIntent, FleetEvent> = {
  initialState: () => ({ size: 0, highest: 0, pausedRunners: {} }),
  decide,
  evolve,
  project: (_, state, { event }) => ({
    agents: Array.from({ length: state.highest }, (_, index) => ({
      id: agentName(index + 1),
      isActive: index < state.size,
    })),
    inbox: Object.entries(state.pausedRunners).flatMap(([runner, pause]) =>
      pause.until ? [] : [entryOf(runner, pause)],
    ),
    wake: event.type === "runner.resumed" ? [{ waitingFor: "runner" }] : [],
  }),
};

function decide(state: FleetState, intent: FleetIntent, { actor }: Stamp): FleetEvent[] | Refusal {
  switch (intent.type) {
    case "resize":
      return intent.size === state.size ? [] : [{ type: "fleet.resized", size: intent.size }];
    case "pauseRunner": {
      const current = state.pausedRunners[intent.runner];
      // Runs that fail together report one by one, and none of them may cut the pause short.
      const isCovered =
        current &&
        (current.until === null || (intent.until !== null && !isAfter(intent.until, current.until)));
      return isCovered ? [] : [{ ...intent, type: "runner.paused" }];
    }
    case "answer": {
      const [runner] =
        Object.entries(state.pausedRunners).find(
          ([name, pause]) => entryOf(name, pause).id === intent.entry,
        ) ?? [];
      if (!runner) return refuse("stale", `${intent.entry} is stale: that runner is no longer paused.`);
      if (intent.verb !== "retry")
        return refuse("invalid", `${intent.verb} is no answer to ${intent.entry}. It takes: retry.`);
      return lacksRole(actor, "operator") ?? [{ type: "runner.resumed", runner }];
    }
  }
}

function evolve(state: FleetState, event: FleetEvent, { at }: Stamp): FleetState {
  if (event.type === "fleet.resized")
    return { ...state, size: event.size, highest: Math.max(state.highest, event.size) };
  const pausedRunners = Object.fromEntries(
    Object.entries(state.pausedRunners).filter(([name]) => name !== event.runner),
  );
  if (event.type === "runner.paused")
    pausedRunners[event.runner] = { message: event.message, until: event.until, since: at };
  return { ...state, pausedRunners };
}

function entryOf(runner: string, { message, since }: RunnerPause): InboxRow {
  return {
    id: hashOf([runner, since]).slice(0, 12),
    stream: FLEET,
    kind: "stuck",
    repo: null,
    issue: null,
    risk: null,
    step: null,
    summary: `The runner ${runner} is paused. ${message}`,
    verbs: ["retry"],
    since,
  };
}
