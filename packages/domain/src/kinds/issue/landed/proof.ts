import { unmetRequirement } from "../../../delivery/proof";
import { endProof, isProofOf, isProofOpen, type ProofRun } from "../../../delivery/proof-run";
import { record } from "../../../item/plan/plan";
import type { Policy } from "../../../rules/policy/policy";
import { hashOf } from "../../../words/hash";
import type { Instant } from "../../../words/instant";
import { baseOf } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision, IssueEvent } from "../terms";
import type { IssueState } from "../work";
import type { Landed } from "./send-back";

/** Names all that the policy says of how a proof is made. Null if it asks for none. */
export function proofTerms({ proof, tests, setup, env, services, network }: Policy): string | null {
  if (!proof || tests.length === 0) return null;
  return hashOf({ ...proof, require: null, tests, setup, env, services, network }).slice(0, 16);
}

/** Once this answers null, the issue's proof, if it has one, is of the very change that would merge. */
export function askForProof({ state, policy, branch, comparison }: Landed): IssueDecision | null {
  const { run } = state.work.delivery.proof;
  const terms = proofTerms(policy);
  const subject = terms === null ? null : { head: branch.head.sha, base: comparison.mergeBase, terms };
  const isCurrent = run !== null && subject !== null && isProofOf(run, subject) && run.status !== "calledOff";
  if (subject && !policy.shadow) return isCurrent ? null : record({ type: "proof.asked", subject });
  return !run || (isCurrent && !isProofOpen(run)) ? null : record({ type: "proof.dropped" });
}

/** A train's approver is not asked about each member, so an unmet `proof.require` is decided before it boards. */
export function acceptUnproven(input: Landed): IssueDecision | null {
  const { state, policy, pull, branch, snapshot } = input;
  const { run, acceptedHead } = state.work.delivery.proof;
  const findings = unmetRequirement(policy, run);
  if (findings.length === 0 || acceptedHead === pull.headSha) return null;
  return issueStep(input, {
    transition: "acceptUnproven",
    summary: `Let #${pull.number} board a train, though it is not proven`,
    findings,
    restsOn: { branch: branch.name, head: pull.headSha },
    change: { base: baseOf(snapshot).sha, head: pull.headSha, patch: null, mergeParent: null },
    facts: [{ type: "proof.accepted", head: pull.headSha }],
  });
}

/** Edits a draft of the state. Its worker ends a proof that is called off, and the planner asks again if need be. */
export function callOffProof({ life, stage, work }: IssueState, event: IssueEvent, at: Instant): void {
  const { proof } = work.delivery;
  const { run } = proof;
  if (!run) return;
  const isLanded = life.status === "working" && (stage === "landed" || stage === "bundled");
  const hasMoved = event.type === "branch.headSeen" && event.sha !== run.head;
  const isRetried = run.status === "broken" && event.type === "item.retried";
  if (isRetried || (isProofOpen(run) && (!isLanded || hasMoved))) proof.run = endProof(run, "calledOff", at);
}

/** The proof of the issue's latest head, if one was asked for. */
export function proofOf({ work }: IssueState): ProofRun | null {
  const { run } = work.delivery.proof;
  return run && run.head === work.attempt.head?.sha ? run : null;
}
