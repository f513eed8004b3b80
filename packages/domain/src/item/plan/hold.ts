import { isInEffect } from "../../rules/commands/catalog";
import type { ItemKind } from "../kind";
import type { Hold } from "../state";
import { itemUrl } from "../url";
import { fence } from "../../words/text/neutralise";
import type { StateTree } from "../../rules/verify/tree";
import { describeDiff } from "../../rules/verify/verdict";
import { buildPlan } from "./build";
import type { PlanInput } from "./input";
import { record, wait, type Decision } from "./plan";

export const NOTICE = "notice";
export const ROLLBACK = "rollback";

/** A diverged item posts one notice, and writes nothing more until a person picks a way out or ends it. */
export function planHold(kind: ItemKind, input: PlanInput, hold: Hold): Decision {
  const { snapshot, state, policy, capacity } = input;
  if (kind.wasEndedByPerson?.(input, hold.step)) return record({ type: "hold.overtaken" });
  const tree = kind.tree(snapshot, state, policy);
  if (hold.isRollingBack) return planRollback(tree, input, hold);
  // One /retry ends one hold, even if it is the reaction to it that diverges next.
  const retries = kind
    .retryRequests(input)
    .map((id) => `retry-${id}`)
    .filter((id) => !state.handled.includes(id));
  if (hold.isNoticed && retries.length > 0)
    return record({ type: "input.handled", ids: retries }, { type: "hold.resolved", choice: "retry" });
  if (hold.isNoticed) {
    return wait({
      reason: "hold",
      summary: `Held: “${hold.step.plan.summary}” did not end as predicted.`,
      patienceMs: null,
    });
  }
  const body = [
    "Checkweigh is holding this: a step did not end as predicted.",
    fence(
      [hold.step.plan.summary, ...(hold.step.verdict?.diffs ?? []).map(describeDiff)]
        .join("\n")
        .slice(0, 20_000),
    ),
    `Nothing more will be written until someone [decides what to do](${itemUrl(capacity.dashboardUrl, state.key)}).`,
  ].join("\n\n");
  return buildPlan(
    tree,
    { snapshot, policy: { ...policy, risk: { ...policy.risk, comment: "safe" } } },
    {
      transition: NOTICE,
      summary: "Say that the item is held",
      commands: [
        kind.comment(snapshot, { marker: `hold-${hold.step.id}`, body, about: "it is held, and why" }),
      ],
      facts: [{ type: "hold.noticed" }],
    },
  );
}

function planRollback(tree: StateTree, { policy, snapshot }: PlanInput, { step }: Hold): Decision {
  const { commands, lasting } = step.plan.undo;
  return buildPlan(
    tree,
    { policy, snapshot },
    {
      transition: ROLLBACK,
      summary: `Roll back “${step.plan.summary}”`,
      commands: commands.filter((command) => !isInEffect(command, tree)),
      findings: [
        {
          code: "rollback",
          risk: policy.risk.rollback,
          message: "It takes back a step that was partly done.",
        },
      ],
      notes: lasting.map((text) => `Cannot be undone: ${text}.`),
      restsOn: { subject: step.id },
      facts: [
        { type: "hold.rolledBack" },
        { type: "item.parked", summary: `“${step.plan.summary}” was rolled back.`, needsAttention: true },
      ],
    },
  );
}
