import { produce } from "immer";
import { refuse, type Refusal } from "../../words/decider";
import { hashOf } from "../../words/hash";
import type { ReviewRule } from "../policy/policy";
import type { Result } from "../runs/report";

export type Draft = Omit<Result<"propose">, "proposal" | "question"> & { proposal: string };

/** Null if the agent only asked. A question that comes with a proposal is put to whoever reads that. */
export function draftOf({ proposal, question, ...lists }: Result<"propose">): Draft | null {
  if (!proposal) return null;
  return { proposal: question ? `${proposal}\n\n**Open question:** ${question}` : proposal, ...lists };
}

export interface ReviewerVerdict {
  reviewer: string;
  verdict: "approve" | "reject";
  feedback: string;
}

export interface Revision {
  draft: Draft;
  /** Of the whole draft. A person's approval names it. */
  hash: string;
  reviews: ReviewerVerdict[];
  /** What a person wrote when they decided on this revision. */
  feedback?: { by: string; text: string };
}

export const PROPOSAL_STATUSES = [
  "none",
  "drafting",
  "reviewing",
  "revising",
  /** The reviewers approved, and a person is asked. */
  "awaitingApproval",
  /** The reviewers rejected the last round, and a person is asked. */
  "outOfRounds",
  "approved",
  "aborted",
] as const;

export interface ProposalState {
  status: (typeof PROPOSAL_STATUSES)[number];
  reviewers: string[];
  rule: ReviewRule;
  /** How many rounds a start, or a person's "more rounds", allows. */
  rounds: number;
  roundsLeft: number;
  revisions: Revision[];
  /** What a person asked for, for the next draft. */
  guidance: string | null;
  decidedBy: string | null;
}

export type ProposalIntent =
  | { type: "start"; reviewers: string[]; rule: ReviewRule; rounds: number }
  | { type: "submit"; draft: Draft }
  | { type: "revise"; draft: Draft }
  | { type: "approveReview" | "rejectReview"; reviewer: string; feedback: string }
  | { type: "approve"; hash: string; by: string; feedback?: string }
  | { type: "decline"; hash: string; by: string; feedback: string }
  | { type: "moreRounds"; hash: string; by: string; feedback?: string }
  | { type: "startOver"; hash: string; by: string; feedback: string }
  | { type: "abort"; by: string; reason: string };

export type ProposalEvent =
  | { type: "proposal.started"; reviewers: string[]; rule: ReviewRule; rounds: number }
  | { type: "proposal.submitted" | "proposal.revised"; draft: Draft; hash: string }
  | ({ type: "proposal.reviewed" } & ReviewerVerdict)
  | { type: "proposal.roundEnded"; passed: boolean }
  | { type: "proposal.approved"; hash: string; by: string; feedback?: string }
  | { type: "proposal.declined" | "proposal.restarted"; by: string; feedback: string }
  | { type: "proposal.extended"; by: string; feedback?: string }
  | { type: "proposal.aborted"; by: string; reason: string };

export const NO_PROPOSAL: ProposalState = {
  status: "none",
  reviewers: [],
  rule: "anyRejects",
  rounds: 0,
  roundsLeft: 0,
  revisions: [],
  guidance: null,
  decidedBy: null,
};

const ASKED: ProposalState["status"][] = ["awaitingApproval", "outOfRounds"];

const ALLOWED_IN: Record<ProposalIntent["type"], ProposalState["status"][]> = {
  start: ["none"],
  submit: ["drafting"],
  revise: ["revising"],
  approveReview: ["reviewing"],
  rejectReview: ["reviewing"],
  approve: ASKED,
  decline: ASKED,
  moreRounds: ["outOfRounds"],
  startOver: ASKED,
  abort: ["drafting", "reviewing", "revising", ...ASKED],
};

export function decideProposal(state: ProposalState, intent: ProposalIntent): ProposalEvent[] | Refusal {
  if (!ALLOWED_IN[intent.type].includes(state.status)) {
    const who = state.decidedBy ? `, as ${state.decidedBy} decided` : "";
    return refuse("wrongState", `Cannot ${intent.type}: the proposal is ${state.status}${who}.`);
  }
  if ("hash" in intent && intent.hash !== state.revisions.at(-1)?.hash) {
    return refuse("stale", "The proposal has changed since you read it.");
  }
  const written = "feedback" in intent && intent.feedback ? { feedback: intent.feedback } : {};
  switch (intent.type) {
    case "start":
      return [{ ...intent, type: "proposal.started" }];
    case "submit":
      return [{ type: "proposal.submitted", draft: intent.draft, hash: hashOf(intent.draft) }];
    case "revise":
      return [{ type: "proposal.revised", draft: intent.draft, hash: hashOf(intent.draft) }];
    case "approveReview":
      return review(state, { reviewer: intent.reviewer, verdict: "approve", feedback: intent.feedback });
    case "rejectReview":
      return review(state, { reviewer: intent.reviewer, verdict: "reject", feedback: intent.feedback });
    case "approve":
      return [{ type: "proposal.approved", hash: intent.hash, by: intent.by, ...written }];
    case "decline":
      return [{ type: "proposal.declined", by: intent.by, feedback: intent.feedback }];
    case "moreRounds":
      return [{ type: "proposal.extended", by: intent.by, ...written }];
    case "startOver":
      return [{ type: "proposal.restarted", by: intent.by, feedback: intent.feedback }];
    case "abort":
      return [{ type: "proposal.aborted", by: intent.by, reason: intent.reason }];
  }
}

export function awaitedReviewers({ reviewers, revisions }: ProposalState): string[] {
  return reviewers.filter((name) => !revisions.at(-1)?.reviews.some(({ reviewer }) => reviewer === name));
}

function review(state: ProposalState, verdict: ReviewerVerdict): ProposalEvent[] | Refusal {
  const awaited = awaitedReviewers(state);
  if (!awaited.includes(verdict.reviewer))
    return refuse("invalid", `No review by ${verdict.reviewer} is awaited.`);
  const reviewed: ProposalEvent = { type: "proposal.reviewed", ...verdict };
  if (awaited.length > 1) return [reviewed];
  const verdicts = [...(state.revisions.at(-1)?.reviews ?? []), verdict];
  return [reviewed, { type: "proposal.roundEnded", passed: passes(state.rule, verdicts) }];
}

/** The rule says what rejects a round. A tie is no majority for approval. */
export function passes(rule: ReviewRule, verdicts: ReviewerVerdict[]): boolean {
  const approvals = verdicts.filter(({ verdict }) => verdict === "approve").length;
  return {
    anyRejects: approvals === verdicts.length,
    allReject: approvals > 0,
    majority: approvals * 2 > verdicts.length,
  }[rule];
}

export function evolveProposal(state: ProposalState, event: ProposalEvent): ProposalState {
  return produce(state, (next) => {
    next.decidedBy = "by" in event ? event.by : null;
    const latest = next.revisions.at(-1);
    if (latest && "by" in event && "feedback" in event && event.feedback)
      latest.feedback = { by: event.by, text: event.feedback };
    switch (event.type) {
      case "proposal.started":
        Object.assign(next, { reviewers: event.reviewers, rule: event.rule, rounds: event.rounds });
        next.status = "drafting";
        next.roundsLeft = event.rounds;
        break;
      case "proposal.submitted":
      case "proposal.revised":
        next.status = "reviewing";
        next.roundsLeft -= 1;
        next.revisions.push({ draft: event.draft, hash: event.hash, reviews: [] });
        break;
      case "proposal.reviewed":
        next.revisions
          .at(-1)
          ?.reviews.push({ reviewer: event.reviewer, verdict: event.verdict, feedback: event.feedback });
        break;
      case "proposal.roundEnded":
        next.status = event.passed ? "awaitingApproval" : next.roundsLeft > 0 ? "revising" : "outOfRounds";
        break;
      case "proposal.declined":
      case "proposal.restarted":
        next.status = event.type === "proposal.declined" ? "revising" : "drafting";
        next.guidance = event.feedback;
        next.roundsLeft = next.rounds;
        break;
      case "proposal.extended":
        next.status = "revising";
        next.guidance = event.feedback ?? next.guidance;
        next.roundsLeft = next.rounds;
        break;
      case "proposal.approved":
        next.status = "approved";
        break;
      case "proposal.aborted":
        next.status = "aborted";
    }
  });
}
