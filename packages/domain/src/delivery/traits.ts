import type { Plan } from "../item/plan/plan";
import { traitsOf } from "../rules/trust/traits";
import type { Candidate } from "./candidate";
import { approverOfHead } from "./reviews";

/** Absent for an adopted pull request or another base, which a rule reaches only by naming that case. */
export function offeredChange(candidate: Candidate): Plan["offered"] {
  const { pull, comparison, provenance, proof } = candidate;
  if (provenance.adoptedFrom || provenance.base) return undefined;
  return {
    head: pull.headSha,
    traits: traitsOf(comparison.diff, proof),
    isReviewed: approverOfHead(pull) !== null,
  };
}
