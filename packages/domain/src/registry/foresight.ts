import type { Fact } from "../item/facts";
import { isActive } from "../item/life";
import type { PlanInput } from "../item/plan/input";
import type { Planned } from "../item/plan/next";
import type { Plan } from "../item/plan/plan";
import { whyNotAdopt } from "../kinds/issue/adopted";
import { startFacts } from "../kinds/issue/intake/start";
import { isOffLimits, type IssueInput } from "../kinds/issue/snapshot";
import { applyBodyEdits } from "../rules/body/splice";
import type { Command } from "../rules/commands/catalog";
import type { Issue } from "../words/snapshot/issue";
import { agentName } from "../words/agent-names";
import { itemStream } from "./items";

// Which run comes next is found by planning as if nothing held it back. Nothing that is supposed here is stored.

/** Steps that only clear the way for a run, and whose effect is known beforehand. */
const LEADS_ON =
  /^(?:acknowledge|acceptCommand|acceptAsk|refuseCommand|adoptProposal|assign|repairLabels|tellDrop|extend\..+)$/;

function isIssue(input: PlanInput): input is IssueInput {
  return input.state.key.kind === "issue";
}

function withIssue(input: PlanInput, change: (issue: Issue) => Issue): PlanInput {
  if (!isIssue(input)) return input;
  const snapshot = { ...input.snapshot, issue: change(input.snapshot.issue) };
  return { ...input, snapshot };
}

function after(input: PlanInput, facts: Fact[]): PlanInput {
  const stamp = { at: input.now, actor: { kind: "system", name: "planner" } } as const;
  return {
    ...input,
    state: facts.reduce((state, fact) => itemStream.evolve(state, fact, stamp), input.state),
  };
}

/** With no pause, shadow mode, queue, blocker, cool-down or spent day's budget. None of them changes a prompt. */
export function unhindered(input: PlanInput): PlanInput {
  const { state, policy, capacity } = input;
  return {
    ...withIssue(input, (issue) => ({ ...issue, blockedBy: [] })),
    state: { ...state, seen: null, setbacks: { ...state.setbacks, falseStarts: null } },
    policy: { ...policy, shadow: false },
    capacity: {
      ...capacity,
      agent: capacity.agent ?? agentName(1),
      pause: null,
      pausedRunners: {},
      today: { ...capacity.today, settled: { usd: 0, tokens: 0 }, reserved: {} },
    },
  };
}

/** The input once the item is past this decision: started, retried, or a step further. Null if that cannot be known. */
export function supposePast(given: PlanInput, { state, decision }: Planned): PlanInput | null {
  const input = { ...given, state };
  if (state.hold) return null;
  switch (decision.kind) {
    case "done":
      return isIssue(input) && mayStart(input) ? after(input, startFacts(input, "someone", input.now)) : null;
    case "wait": {
      const { reason, ask } = decision.wait;
      const needsRetry = ask?.kind === "stuck" || reason === "parked" || reason === "rejected";
      return needsRetry ? after(input, [{ type: "item.retried" }]) : null;
    }
    case "plan":
      return LEADS_ON.test(decision.plan.transition) ? afterStep(input, decision.plan) : null;
  }
}

function mayStart(input: IssueInput): boolean {
  const { snapshot, state } = input;
  return !isActive(state) && snapshot.issue.state === "open" && !isOffLimits(input) && !whyNotAdopt(snapshot);
}

function afterStep(input: PlanInput, { commands, facts }: Plan): PlanInput {
  const write = (issue: Issue, command: Command): Issue => {
    if (command.kind === "github.addLabel") return { ...issue, labels: [...issue.labels, command.label] };
    if (command.kind === "github.removeLabel")
      return { ...issue, labels: issue.labels.filter((label) => label !== command.label) };
    if (command.kind === "github.editBody")
      return { ...issue, body: applyBodyEdits(issue.body, command.edits, input.now) };
    return issue;
  };
  return after(
    withIssue(input, (issue) => commands.reduce(write, issue)),
    facts,
  );
}
