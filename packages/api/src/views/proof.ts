import {
  issueStream,
  proofOf,
  summariseProof,
  type Instant,
  type IssueState,
  type ItemRow,
  type Plan,
  type ProofReport,
  type ProofRun,
} from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";

export interface ProofView extends Pick<ProofRun, "head" | "base" | "status"> {
  /** Names its transcript. Null until it has begun. */
  run: string | null;
  startedAt: Instant | null;
  endedAt: Instant | null;
  /** Why it could not be made. */
  failure: string | null;
  report: (ProofReport & { summary: string[] }) | null;
}

/** The proof of the item's latest head. */
export async function readProof(store: Pick<Store, "load">, item: ItemRow | null): Promise<ProofView | null> {
  if (item?.kind !== "issue") return null;
  return proofView((await store.load(issueStream, item.id)).state);
}

/** The proof, if it is of the very commit that the plan is about. */
export function proofFor(plan: Plan | undefined, proof: ProofView | null): ProofView | null {
  const change = plan?.change;
  return change && !change.patch && change.head === proof?.head ? proof : null;
}

export function proofView(state: IssueState): ProofView | null {
  const run = proofOf(state);
  if (!run) return null;
  const { head, base, status, attempt, failures, report } = run;
  return {
    ...{ head, base, status },
    run: attempt?.id ?? null,
    startedAt: attempt?.startedAt ?? null,
    endedAt: attempt?.endedAt ?? null,
    failure: status === "broken" ? (failures.at(-1) ?? null) : null,
    report: report && { ...report, summary: summariseProof(report) },
  };
}
