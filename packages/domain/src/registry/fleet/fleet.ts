import type { Stream } from "../../item/aggregate";
import { lacksRole } from "../../item/answer";
import type { InboxRow, WakeTarget } from "../../item/projection";
import type { Verb } from "../../item/verbs";
import type { RunnerPause } from "../../rules/runs/run";
import { agentName } from "../../words/agent-names";
import { refuse, type Refusal, type Stamp } from "../../words/decider";
import { hashOf } from "../../words/hash";
import { isAfter, type Instant } from "../../words/instant";
import { decideOrder, type FleetOrder } from "./orders";
import { FLEET, MAX_AGENTS, MAX_LANES, type FleetEvent, type FleetState } from "./state";

export type FleetIntent =
  /** With null, the server was started with no number. */
  | { type: "resize"; size: number | null }
  | ({ type: "order" } & FleetOrder)
  | { type: "openLane" }
  | { type: "pauseRunner"; runner: string; message: string; until: Instant | null }
  | { type: "answer"; entry: string; verb: Verb };

const DEFAULT_AGENTS = 3;

const WAKES: Partial<Record<FleetEvent["type"], WakeTarget[]>> = {
  "runner.resumed": [{ waitingFor: "runner" }],
  "fleet.suspended": [{ waitingFor: "mergeQueue" }],
  "fleet.resumed": [{ waitingFor: "paused" }],
};

export const fleetStream: Stream<FleetState, FleetIntent, FleetEvent> = {
  initialState: () => ({
    size: 0,
    highest: 0,
    configured: null,
    resting: {},
    lanes: [],
    suspendedBy: null,
    pausedRunners: {},
  }),
  decide,
  evolve,
  project: (_, state, { event }) => ({
    agents: Array.from({ length: state.highest }, (_, index) => {
      const id = agentName(index + 1);
      const status = index < state.size ? (state.resting[id] ?? "active") : "retired";
      return { id, status, isActive: status === "active" };
    }),
    inbox: Object.entries(state.pausedRunners).flatMap(([runner, pause]) =>
      pause.until ? [] : [entryOf(runner, pause)],
    ),
    wake: WAKES[event.type] ?? [],
  }),
};

function decide(state: FleetState, intent: FleetIntent, { actor }: Stamp): FleetEvent[] | Refusal {
  switch (intent.type) {
    case "resize": {
      const size = intent.size ?? state.configured ?? DEFAULT_AGENTS;
      return size === state.configured ? [] : [{ type: "fleet.resized", size, isConfigured: true }];
    }
    case "order":
      return lacksRole(actor, "operator") ?? decideOrder(state, intent, actor.name);
    case "openLane":
      if (state.lanes.some(({ by }) => by === actor.name)) return lacksRole(actor, "operator") ?? [];
      if (state.lanes.length >= MAX_LANES)
        return refuse("wrongState", `All ${MAX_LANES} lanes for people are taken.`);
      return (
        lacksRole(actor, "operator") ?? [
          { type: "lane.opened", agent: agentName(MAX_AGENTS + state.lanes.length + 1), by: actor.name },
        ]
      );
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
  switch (event.type) {
    case "fleet.resized": {
      const { size, isConfigured } = event;
      return {
        ...state,
        size,
        highest: Math.max(state.highest, size),
        configured: isConfigured ? size : state.configured,
      };
    }
    case "fleet.suspended":
      return { ...state, suspendedBy: event.by };
    case "fleet.resumed":
      return { ...state, suspendedBy: null };
    case "agent.ordered": {
      const { agent, status } = event;
      return {
        ...state,
        resting: status === "active" ? without(state.resting, agent) : { ...state.resting, [agent]: status },
      };
    }
    case "lane.opened":
      return { ...state, lanes: [...state.lanes, { agent: event.agent, by: event.by }] };
    case "runner.paused":
      return {
        ...state,
        pausedRunners: {
          ...state.pausedRunners,
          [event.runner]: { message: event.message, until: event.until, since: at },
        },
      };
    case "runner.resumed":
      return { ...state, pausedRunners: without(state.pausedRunners, event.runner) };
  }
}

function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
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
