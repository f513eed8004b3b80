import {
  approverOf,
  hasRole,
  type InboxRow,
  type ItemRow,
  type Role,
  type StepRow,
  type Verb,
} from "@checkweigh/domain";
import { itemSummary, type ItemSummary } from "./item";
import { NO_BACKGROUND, type Background } from "./background";
import { proofFor } from "./proof";
import { proposalView, type ProposalView } from "./proposal";
import { stepView, type StepView } from "./step";

export interface EntryView extends Omit<InboxRow, "step">, Background {
  item: ItemSummary | null;
  step: StepView | null;
  proposal: ProposalView | null;
  /** An agent is given the reason for a rejection. */
  isSentBack: boolean;
  /** The verbs that this person may not pick, and the role that those need. Only for display: the engine decides. */
  barred: { verbs: Verb[]; needs: Role } | null;
}

export function entryView(
  entry: InboxRow,
  item: ItemRow | null,
  row: StepRow | null,
  role: Role,
  { proof, ...background }: Background = NO_BACKGROUND,
): EntryView {
  const step = row?.step;
  return {
    ...entry,
    ...background,
    isSentBack:
      entry.kind === "approval" && item?.kind === "issue" && step?.plan.restsOn.branch !== undefined,
    item: item && itemSummary(item),
    step: row && stepView(row),
    proposal: entry.kind === "proposal" ? proposalView(item?.proposal ?? null) : null,
    proof: proofFor(step?.plan, proof),
    barred: barredFor(role, entry),
  };
}

function barredFor(role: Role, { kind, risk, verbs }: InboxRow): EntryView["barred"] {
  const toApprove = kind === "proposal" ? "approver" : ((risk && approverOf(risk)) ?? "operator");
  const needs = verbs.includes("approve") ? toApprove : "operator";
  if (hasRole(role, needs)) return null;
  return { verbs: hasRole(role, "operator") ? ["approve"] : verbs, needs };
}
