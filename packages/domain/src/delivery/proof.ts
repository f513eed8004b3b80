import { wait, type Waiting } from "../item/plan/plan";
import type { Policy } from "../rules/policy/policy";
import type { Feedback } from "../rules/prompts/feedback";
import { altersWhatJudgesIt, hasNothingToProve, type ProofReport } from "../rules/proof/report";
import { describeProofFinding, summariseProof } from "../rules/proof/wording";
import { turnsOnProof } from "../rules/risk/grade";
import type { Finding } from "../rules/risk/risk";
import { MINUTE } from "../words/instant";
import { clip } from "../words/text/neutralise";
import { repair, type Candidate, type Move } from "./candidate";
import { isProofOpen, type ProofRun } from "./proof-run";
import { approverOfHead } from "./reviews";

// Proof holds up or changes a merge only through these, and only if the policy names it.

const MOST_RETURNS = 2;
const LONGEST_FINDINGS = 12_000;

/** Waits for a proof that the policy requires, and sends back a change that it does not prove. */
export function requireProof(candidate: Candidate): Move | null {
  const { policy, proof, delivery } = candidate;
  if (!isRequired(policy)) return null;
  if (isProofOpen(delivery.proof.run)) return waitForProof(candidate, "proof.require asks for");
  if (!proof || meetsRequirement(proof) || delivery.proof.returns >= MOST_RETURNS) return null;
  return repair([feedbackOn(proof)], { type: "proof.returned" });
}

export function awaitProofForRule(candidate: Candidate): Waiting | null {
  const { comparison, policy, pull, provenance, delivery } = candidate;
  if (!isProofOpen(delivery.proof.run)) return null;
  const approvedOnGitHub = approverOfHead(pull) !== null;
  return turnsOnProof(comparison.diff, policy, { approvedOnGitHub, provenance })
    ? waitForProof(candidate, "a risk rule depends on")
    : null;
}

/** Leaves the decision to a person when `proof.require` is not met. */
export function unmetRequirement(policy: Policy, run: ProofRun | null): Finding[] {
  if (!isRequired(policy)) return [];
  if (run?.report && meetsRequirement(run.report)) {
    const message = "It is proven, but changes the base's tests or their settings. Read those lines.";
    return altersWhatJudgesIt(run.report) ? [{ code: "proofRequired", risk: "high", message }] : [];
  }
  const why = run?.report
    ? `The verdict is ${run.report.verdict}, and it has gone back to its agent ${MOST_RETURNS} times.`
    : `There is no proof. ${run?.failures.at(-1) ?? (policy.tests.length === 0 ? "The policy has no tests." : "")}`;
  return [{ code: "proofRequired", risk: "high", message: `proof.require is not met. ${why}`.trim() }];
}

function isRequired({ proof }: Policy): boolean {
  return proof !== false && proof.require;
}

function meetsRequirement(report: ProofReport): boolean {
  return report.verdict === "proven" || hasNothingToProve(report);
}

function waitForProof({ policy, pull }: Candidate, why: string): Waiting {
  const ownMinutes = policy.proof ? policy.proof.minutes : 0;
  return wait({
    reason: "proof",
    subject: pull.headSha,
    summary: `The proof of #${pull.number}, which ${why}.`,
    // It may have to queue behind other proofs.
    patienceMs: (policy.deadlines.checks + ownMinutes) * MINUTE,
  });
}

function feedbackOn(report: ProofReport): Feedback {
  const findings = clip(report.findings.map(describeProofFinding).join("\n"), LONGEST_FINDINGS);
  return {
    kind: "tests",
    about: `its proof, whose verdict is ${report.verdict}`,
    text: [
      "This repository merges a change once a test fails without it and passes with it, and the tests that were there before still pass.",
      summariseProof(report).join("\n"),
      findings,
    ].join("\n\n"),
  };
}
