import { isProofOf, type ProofFact, type ProofSubject } from "../../../delivery/proof-run";
import type { Stream } from "../../../item/aggregate";
import { refuse } from "../../../words/decider";
import { issueStream } from "../kind";
import type { IssueEvent } from "../terms";
import type { IssueState } from "../work";

export type ProofIntent =
  | { type: "start"; id: string; worker: string; subject: ProofSubject }
  | Extract<ProofFact, { type: "proof.reported" | "proof.broke" | "proof.interrupted" }>;

/** An issue's stream, as a prover writes to it. One try runs at a time, and only that one can report. */
export const proofStream: Stream<IssueState, ProofIntent, IssueEvent> = {
  ...issueStream,
  decide({ work }, intent) {
    const { run } = work.delivery.proof;
    if (intent.type !== "start") {
      const isRunning = run?.status === "running" && run.attempt?.id === intent.id;
      return isRunning ? [intent] : refuse("stale", "That proof is not in progress.");
    }
    const { id, worker, subject } = intent;
    return run?.status === "waiting" && isProofOf(run, subject)
      ? [{ type: "proof.started", id, worker }]
      : refuse("stale", "That proof is not waiting for a worker.");
  },
};
