import {
  approverOf,
  hasRole,
  type InboxRow,
  type ItemRow,
  type Role,
  type Step,
  type Verb,
} from "@checkweigh/domain";
import { itemSummary, type ItemSummary } from "./item";
import { proposalView, type ProposalView } from "./proposal";
import { stepView, type StepView } from "./step";

export interface EntryView extends Omit<InboxRow, "step"> {
  item: ItemSummary | null;
  step: StepView | null;
  proposal: ProposalView | null;
  /** The verbs that this person may not pick, and the role that they take. The operations has the last word. */
  barred: { verbs: Verb[]; needs: Role } | null;
}

export function entryView(entry: InboxRow, item: ItemRow | null, step: Step | null, role: Role): EntryView {
  return {
    ...entry,
    item: item && itemSummary(item),
    step: step && stepView(step),
    proposal: entry.kind === "proposal" ? proposalView(item?.proposal ?? null) : null,
    barred: barredFor(role, entry),
  };
}

function barredFor(role: Role, { kind, risk, verbs }: InboxRow): EntryView["barred"] {
  const toApprove = kind === "proposal" ? "approver" : ((risk && approverOf(risk)) ?? "operator");
  const needs = verbs.includes("approve") ? toApprove : "operator";
  if (hasRole(role, needs)) return null;
  return { verbs: hasRole(role, "operator") ? ["approve"] : verbs, needs };
}
