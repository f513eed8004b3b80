import { awaitReviews, awaitRules, mergeDraft } from "../../../delivery/offer";
import { wait, type Decision } from "../../../item/plan/plan";
import type { Finding } from "../../../rules/risk/risk";
import { MINUTE } from "../../../words/instant";
import type { Landed } from "./landed";
import { finding } from "../attempt/preflight";
import { issueStep } from "../step";

/** Offers a merge only when GitHub would allow it; otherwise says who or what is awaited. */
export function planMerge(input: Landed, checks: Finding): Decision {
  const { pull, snapshot, comparison, branch } = input;
  const { rules } = snapshot.repository;
  const isBehind = pull.mergeState === "behind" || (rules.requireUpToDate && comparison.behind > 0);
  return (
    awaitReviews(input) ??
    (isBehind && !rules.mergeQueue ? planUpdate(input) : null) ??
    awaitRules(input) ??
    issueStep(input, mergeDraft(input, branch.name, checks))
  );
}

/** Every update costs a round of CI and is undone by the next merge, so only the next to merge gets one. */
function planUpdate(input: Landed): Decision {
  const { pull, state, capacity, policy } = input;
  if (!state.hasTurn && !capacity.isTurnFree) {
    return wait({
      reason: "turn",
      summary: `It must be up to date with ${pull.base}, and another is next to merge.`,
      patienceMs: policy.deadlines.review * MINUTE,
    });
  }
  return updateBranch(input, true);
}

export function updateBranch(input: Landed, takesTurn: boolean): Decision {
  const { pull, policy, comparison } = input;
  return issueStep(input, {
    transition: "updateBranch",
    summary: `Bring #${pull.number} up to date with ${pull.base}`,
    commands: [{ kind: "github.updateBranch", pull: pull.number, head: pull.headSha, base: pull.base }],
    findings: [finding({ code: "behindBase", commits: comparison.behind, base: pull.base }, policy)],
    ...(takesTurn && { takesTurn }),
  });
}
