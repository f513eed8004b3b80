import type { ItemKind } from "../../item/kind";
import { isActive } from "../../item/life";
import { isAgentName } from "../../words/agent-names";
import { refuse } from "../../words/decider";
import { choreTree, planChore } from "./plan";
import { CHORE_TRANSITIONS, evolveChore, type ChoreSnapshot, type ChoreTerms, type ChoreWork } from "./work";

export const choreKind: ItemKind<ChoreSnapshot, ChoreWork, ChoreTerms> = {
  name: "chore",
  isNumberedByForge: false,
  transitions: CHORE_TRANSITIONS,
  initialWork: { slot: null, filed: null },
  evolve: evolveChore,
  plan: planChore,
  tree: choreTree,
  mark: () => ({ updatedAt: new Date(0).toISOString(), entries: [], editedAt: null }),
  // An issue that has started is moving its own labels.
  isPersonsDoing: ({ path }, _step, { issues }) =>
    issues.some(
      ({ number, state, labels, body }) =>
        path === `subIssues[${number}].labels` &&
        (state === "closed" || labels.some(isAgentName) || body.includes("Iteration History")),
    ),
  priority: () => 0,
  headline: (_snapshot, { title }) => ({ title, url: "" }),
  comment: () => null,
  objections: () => [],
  interruption: () => null,
  retryRequests: () => [],
  request(state, request, by) {
    if (request.type !== "due") return refuse("invalid", "That cannot be asked of a chore.");
    // One that is still waiting, as for an approval or in shadow mode, stands for the later slots too.
    if (isActive(state) || state.work.slot === request.slot) return [];
    return [
      { type: "item.described", title: request.title, url: "" },
      { type: "item.started", by },
      { type: "chore.due", slot: request.slot },
    ];
  },
  summarise: () => ({ branch: null, pull: null, parent: null, proposal: null }),
};
