import type { ProofReport } from "../rules/proof/report";
import type { Instant } from "../words/instant";

/** What a proof is made of. Its report counts for nothing else. */
export interface ProofSubject {
  head: string;
  /** Where the head left its base. */
  base: string;
  /** From `proofTerms`. */
  terms: string;
}

/** The latest proof of a pull request. It is no step, so the item goes on while it runs. */
export interface ProofRun extends ProofSubject {
  /** `broken` could not be made. `calledOff` was no longer wanted before it ended. */
  status: "waiting" | "running" | "reported" | "broken" | "calledOff";
  askedAt: Instant;
  /** The latest try. Its id names its transcript. */
  attempt: { id: string; worker: string; startedAt: Instant; endedAt: Instant | null } | null;
  /** Why each try that broke did so. */
  failures: string[];
  report: ProofReport | null;
}

export interface Proving {
  run: ProofRun | null;
  /** How often `proof.require` has sent the work back. */
  returns: number;
  /** The head that a person has let board a train, though `proof.require` is not met. */
  acceptedHead: string | null;
}

export type ProofFact =
  | { type: "proof.asked"; subject: ProofSubject }
  | { type: "proof.started"; id: string; worker: string }
  | { type: "proof.reported"; id: string; report: ProofReport }
  | { type: "proof.broke"; id: string; message: string }
  /** It was stopped through no fault of its own, and waits to begin again. */
  | { type: "proof.interrupted"; id: string; message: string }
  | { type: "proof.dropped" }
  | { type: "proof.returned" }
  | { type: "proof.accepted"; head: string };

export const NO_PROVING: Proving = { run: null, returns: 0, acceptedHead: null };

const MOST_FAILURES = 3;

export function isProofFact(event: { type: string }): event is ProofFact {
  return event.type.startsWith("proof.");
}

export function isProofOpen(run: ProofRun | null): run is ProofRun & { status: "waiting" | "running" } {
  return run?.status === "waiting" || run?.status === "running";
}

export function isProofOf(run: ProofRun, { head, base, terms }: ProofSubject): boolean {
  return run.head === head && run.base === base && run.terms === terms;
}

export function provingAfter(proving: Proving, fact: ProofFact, at: Instant): Proving {
  if (fact.type === "proof.returned") return { ...proving, returns: proving.returns + 1 };
  if (fact.type === "proof.accepted") return { ...proving, acceptedHead: fact.head };
  return { ...proving, run: runAfter(proving.run, fact, at) };
}

function runAfter(
  run: ProofRun | null,
  fact: Exclude<ProofFact, { type: "proof.returned" | "proof.accepted" }>,
  at: Instant,
): ProofRun | null {
  if (fact.type === "proof.asked")
    return { ...fact.subject, status: "waiting", askedAt: at, attempt: null, failures: [], report: null };
  if (!run) return null;
  switch (fact.type) {
    case "proof.started": {
      const attempt = { id: fact.id, worker: fact.worker, startedAt: at, endedAt: null };
      return { ...run, status: "running", attempt };
    }
    case "proof.reported":
      return { ...endProof(run, "reported", at), report: fact.report };
    case "proof.broke": {
      const failures = [...run.failures, fact.message];
      return { ...endProof(run, failures.length < MOST_FAILURES ? "waiting" : "broken", at), failures };
    }
    case "proof.interrupted":
      return endProof(run, "waiting", at);
    case "proof.dropped":
      return null;
  }
}

export function endProof(run: ProofRun, status: ProofRun["status"], at: Instant): ProofRun {
  const { attempt } = run;
  return { ...run, status, attempt: attempt && { ...attempt, endedAt: attempt.endedAt ?? at } };
}
