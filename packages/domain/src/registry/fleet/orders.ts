import { agentName } from "../../words/agent-names";
import { refuse, type Refusal } from "../../words/decider";
import { MAX_AGENTS, type FleetEvent, type FleetState } from "./state";

export type FleetOrder =
  | { do: "addAgents"; count: number }
  /** A draining agent finishes its item and takes no other. A paused one gives its item up after the current step. */
  | { do: "pauseAgent" | "drainAgent" | "resumeAgent"; agent: string }
  | { do: "pause" | "resume" };

export function decideOrder(state: FleetState, order: FleetOrder, by: string): FleetEvent[] | Refusal {
  switch (order.do) {
    case "addAgents": {
      const size = state.size + order.count;
      if (!Number.isInteger(order.count) || order.count < 1 || size > MAX_AGENTS) {
        return refuse("invalid", `Add a whole number of agents, up to ${MAX_AGENTS} in all.`);
      }
      return [{ type: "fleet.resized", size, isConfigured: false }];
    }
    case "pause":
      return state.suspendedBy ? [] : [{ type: "fleet.suspended", by }];
    case "resume":
      return state.suspendedBy ? [{ type: "fleet.resumed", by }] : [];
    default: {
      const exists = Array.from({ length: state.size }, (_, index) => agentName(index + 1)).includes(
        order.agent,
      );
      if (!exists) return refuse("invalid", `There is no agent named ${order.agent}.`);
      const status = ({ pauseAgent: "paused", drainAgent: "draining", resumeAgent: "active" } as const)[
        order.do
      ];
      return (state.resting[order.agent] ?? "active") === status
        ? []
        : [{ type: "agent.ordered", agent: order.agent, status, by }];
    }
  }
}
