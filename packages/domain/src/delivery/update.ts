import type { PlanDraft } from "../item/plan/build";
import { wait } from "../item/plan/plan";
import type { Feedback } from "../rules/prompts/feedback";
import type { Finding } from "../rules/risk/risk";
import { MINUTE } from "../words/instant";
import type { Comparison } from "../words/snapshot/diff";
import type { Base } from "../words/snapshot/repository";
import { counted } from "../words/text/counted";
import type { Candidate, Move } from "./candidate";
import type { DeliveryTerms } from "./state";

/** Empty if the branch merges cleanly. */
export function conflictFeedback({ conflicts }: Comparison, base: Base): Feedback[] {
  if (conflicts.length === 0) return [];
  return [{ kind: "conflict", about: `a conflict with ${base.name}`, text: conflictsIn(conflicts).message }];
}

export function conflictsIn(files: string[]): Finding {
  return {
    code: "mergeConflicts",
    risk: "safe",
    message: `Conflicts in ${files.join(", ")} go to an agent.`,
  };
}

export function behindBase(commits: number, base: string): Finding {
  const message = `The branch is ${counted(commits, "commit")} behind ${base}. It is updated only if a rule asks.`;
  return { code: "behindBase", risk: "safe", message };
}

/** Every update costs a round of CI and is undone by the next merge, so only the next to merge gets one. */
export function keepUpToDate(candidate: Candidate): Move | null {
  const { pull, base, comparison, takesCommits, state, capacity, policy } = candidate;
  const isBehind = pull.mergeState === "behind" || (base.rules.requireUpToDate && comparison.behind > 0);
  if (!isBehind || !takesCommits || base.rules.mergeQueue) return null;
  if (state.hasTurn || capacity.isTurnFree)
    return { kind: "step", draft: { ...updateDraft(candidate), takesTurn: true } };
  return wait({
    reason: "turn",
    summary: `It must be up to date with ${pull.base}, and another is next to merge.`,
    patienceMs: policy.deadlines.review * MINUTE,
  });
}

export function updateDraft({ pull, comparison }: Candidate): PlanDraft<DeliveryTerms> {
  return {
    transition: "updateBranch",
    summary: `Bring #${pull.number} up to date with ${pull.base}`,
    commands: [{ kind: "github.updateBranch", pull: pull.number, head: pull.headSha, base: pull.base }],
    findings: [behindBase(comparison.behind, pull.base)],
  };
}
