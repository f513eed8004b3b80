import { kindOf, outcomeOf, parkingOf, spent, type ItemState } from "@checkweigh/domain";

export interface StateView {
  facts: { name: string; value: string }[];
  json: string;
}

/** An item's state at one moment: its main facts in words, and all of it as JSON. */
export function stateView(state: ItemState): StateView {
  const { branch, pull, proposal } = kindOf(state.key).summarise(state);
  const facts = {
    Stage: state.stage,
    Outcome: outcomeOf(state),
    Agent: state.agent ?? "none",
    Branch: branch,
    "Pull request": pull && `#${pull}`,
    Proposal: proposal && `${proposal.status}, at revision ${proposal.revisions.length}`,
    "Latest step": state.step && `${state.step.plan.summary} (${state.step.status})`,
    Wait: state.wait?.summary,
    Hold: state.hold?.step.plan.summary,
    Parked: parkingOf(state)?.summary,
    Waived: state.waived.join(", "),
    Runs: String(state.runs.length),
    "Failures in a row": state.setbacks.failures > 0 ? String(state.setbacks.failures) : null,
    Cost: `$${spent(state.runs).usd.toFixed(2)}`,
  };
  return {
    facts: Object.entries(facts).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
    json: JSON.stringify(state, null, 2),
  };
}
