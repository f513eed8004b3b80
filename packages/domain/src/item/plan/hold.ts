import type { StateTree } from "../../rules/verify/tree";
import { describeDiff } from "../../rules/verify/verdict";
import { clip, fence } from "../../words/text/neutralise";
import { handledIds, isHandled, markHandled } from "../handled";
import type { ItemKind } from "../kind";
import type { Hold } from "../state";
import type { NoTerms } from "../terms";
import { itemUrl } from "../url";
import { buildPlan } from "./build";
import type { PlanInput } from "./input";
import { record, wait, type Decision } from "./plan";
import { rollbackOf } from "./rollback";

/** A `/retry` that has ended a hold. */
const retryId = handledIds("retry");

/** A diverged item posts one notice, and writes nothing more until a person picks a way out or ends it. */
export function planHold(kind: ItemKind, input: PlanInput, hold: Hold): Decision<NoTerms> {
  const { snapshot, state, policy, capacity } = input;
  if (kind.wasEndedByPerson?.(input, hold.step)) return record({ type: "hold.overtaken" });
  const tree = kind.tree(snapshot, state, policy);
  if (hold.phase === "rollingBack") return planRollback(tree, input, hold);
  // One /retry ends one hold, even if it is the reaction to it that diverges next.
  const retries = kind
    .retryRequests(input)
    .map(retryId)
    .filter((id) => !isHandled(state, id));
  if (hold.phase === "deciding") {
    if (retries.length > 0)
      return record(markHandled(...retries), { type: "hold.resolved", choice: "retry" });
    return wait({
      reason: "hold",
      summary: `Held: “${hold.step.plan.summary}” did not end as predicted.`,
      patienceMs: null,
    });
  }
  const body = [
    "Checkweigh is holding this: a step did not end as predicted.",
    fence(
      clip(
        [hold.step.plan.summary, ...(hold.step.verdict?.diffs ?? []).map(describeDiff)].join("\n"),
        20_000,
      ),
    ),
    ...(kind.holdsQueuePlace?.(state)
      ? [
          "Its pull request may be in the merge queue, and can merge from there. To prevent that, take it out.",
        ]
      : []),
    `Nothing more will be written until someone [decides what to do](${itemUrl(capacity.dashboardUrl, state.key)}).`,
  ].join("\n\n");
  return buildPlan(
    tree,
    { snapshot, policy: { ...policy, risk: { ...policy.risk, comment: "safe" } } },
    {
      transition: "notice",
      summary: "Say that the item is held",
      commands: [
        kind.comment(snapshot, { marker: `hold-${hold.step.id}`, body, about: "it is held, and why" }),
      ],
      facts: [{ type: "hold.noticed" }],
    },
  );
}

function planRollback(tree: StateTree, input: PlanInput, { step }: Hold): Decision<NoTerms> {
  const { commands, lasting } = rollbackOf(step, tree);
  return buildPlan(tree, input, {
    transition: "rollback",
    summary: `Roll back “${step.plan.summary}”`,
    commands,
    findings: [
      {
        code: "rollback",
        risk: input.policy.risk.rollback,
        message: "It takes back a step that was partly done.",
      },
    ],
    notes: lasting.map((text) => `Cannot be undone: ${text}.`),
    restsOn: { subject: step.id },
    facts: [
      { type: "hold.rolledBack" },
      { type: "item.parked", summary: `“${step.plan.summary}” was rolled back.`, needsAttention: true },
    ],
  });
}
