import { record, wait } from "../../../item/plan/plan";
import { unreadRuns } from "../../../item/runs/launch";
import type { Verb } from "../../../item/verbs";
import { BodyEdit } from "../../../rules/body/body-edit";
import type { Policy, Reviewer } from "../../../rules/policy/policy";
import { proposePrompt } from "../../../rules/prompts/intake";
import { reviewProposalPrompt } from "../../../rules/prompts/review";
import { bullets, paragraphs } from "../../../rules/prompts/parts";
import {
  awaitedReviewers,
  decideProposal,
  draftOf,
  evolveProposal,
  type ProposalEvent,
  type ProposalIntent,
  type ProposalState,
  type Revision,
} from "../../../rules/proposal/proposal";
import { resultOf } from "../../../rules/runs/report";
import { mentionsOf } from "../mentions";
import { baseOf, type IssueInput } from "../snapshot";
import { issueRuns, issueStep } from "../step";
import type { IssueDecision, IssueFact } from "../terms";
import { findingsOf, issueTextOf } from "./text";

/** Drives the proposal: each turn either runs an agent, tells the proposal what one said, or waits for a person. */
export function planProposing(input: IssueInput): IssueDecision {
  const { state, policy, snapshot } = input;
  const { proposal } = state.work.intake;
  const { reviewers, rule, rounds } = policy.proposal;
  const revision = proposal.revisions.at(-1);
  const base = baseOf(snapshot).sha;
  if (state.unread.length > 0)
    return record(
      { type: "results.read" },
      ...tell(proposal, intentsFromRuns(input)),
      ...questionsFromRuns(input),
    );

  if (proposal.status === "none")
    return record(
      ...tell(proposal, [{ type: "start", reviewers: reviewers.map(({ name }) => name), rule, rounds }]),
    );
  if (proposal.status === "aborted")
    return record({ type: "item.finished", outcome: "abandoned", notice: null });
  if (!revision || proposal.status === "drafting" || proposal.status === "revising") {
    return issueRuns(input, {
      transition: "propose",
      summary: proposal.status === "drafting" ? "Draft a proposal" : "Revise the proposal",
      mentions: mentionsOf(input, proposal.guidance ? [proposal.guidance] : []),
      runs: [
        { role: "propose", base, prompt: proposePrompt(issueTextOf(input), proposal, findingsOf(input)) },
      ],
    });
  }
  switch (proposal.status) {
    case "reviewing":
      return issueRuns(input, {
        transition: "reviewProposal",
        summary: `Review revision ${proposal.revisions.length} of the proposal`,
        runs: nextReviewers(policy, awaitedReviewers(proposal)).map((reviewer) => ({
          role: "review",
          base,
          reviewer: reviewer.name,
          runner: reviewer.runner,
          prompt: reviewProposalPrompt(issueTextOf(input), revision.draft, reviewer),
        })),
      });
    case "awaitingApproval":
      if (policy.proposal.approval === "reviewers")
        return record(...tell(proposal, [{ type: "approve", hash: revision.hash, by: "the reviewers" }]));
      return ask(proposal, revision, "The reviewers approved the proposal.", [
        "approve",
        "reject",
        "startOver",
        "abandon",
      ]);
    case "outOfRounds":
      return ask(proposal, revision, "The reviewers still reject the proposal after the last round.", [
        "approve",
        "reject",
        "moreRounds",
        "startOver",
        "abandon",
      ]);
    case "approved":
      return adopt(input, revision);
  }
}

/** A reviewer that the policy has dropped since the round began reviews as a general one. */
export function nextReviewers({ proposal }: Policy, awaited: string[]): Reviewer[] {
  const reviewers = awaited.map(
    (name) => proposal.reviewers.find((one) => one.name === name) ?? { name, focus: "general", runner: null },
  );
  return proposal.order === "sequence" ? reviewers.slice(0, 1) : reviewers;
}

function intentsFromRuns({ state }: IssueInput): ProposalIntent[] {
  return unreadRuns(state).flatMap(({ role, reviewer, report }): ProposalIntent[] => {
    const proposed = role === "propose" && resultOf(role, report);
    const draft = proposed && draftOf(proposed);
    if (draft)
      return [{ type: state.work.intake.proposal.status === "revising" ? "revise" : "submit", draft }];
    const review = role === "review" && resultOf(role, report);
    if (!review || !reviewer) return [];
    return [
      {
        type: review.verdict === "approve" ? "approveReview" : "rejectReview",
        reviewer,
        feedback: review.feedback,
      },
    ];
  });
}

function questionsFromRuns({ state }: IssueInput): IssueFact[] {
  return unreadRuns(state).flatMap(({ id, role, report }): IssueFact[] => {
    const result = role === "propose" && resultOf(role, report);
    return result && result.question && !result.proposal
      ? [{ type: "question.asked", id, text: result.question }]
      : [];
  });
}

/** An intent that the proposal has moved past, as after a pivot, is dropped. */
function tell(proposal: ProposalState, intents: ProposalIntent[]): ProposalEvent[] {
  return intents.reduce<ProposalEvent[]>((events, intent) => {
    const decided = decideProposal(events.reduce(evolveProposal, proposal), intent);
    return "refused" in decided ? events : [...events, ...decided];
  }, []);
}

function ask(
  { revisions }: ProposalState,
  { hash }: Revision,
  summary: string,
  verbs: Verb[],
): IssueDecision {
  return wait({
    reason: "proposal",
    summary,
    patienceMs: null,
    subject: `${revisions.length}:${hash}`,
    ask: { kind: "proposal", verbs },
  });
}

function adopt(input: IssueInput, { draft, hash, feedback }: Revision): IssueDecision {
  const isSplit = draft.phases.length > 1;
  const todos = isSplit ? [] : [...draft.todos, ...(draft.phases[0]?.todos ?? [])];
  const sections: BodyEdit[] = [
    { kind: "section", name: "Approach", markdown: draft.proposal },
    { kind: "section", name: "Acceptance Criteria", markdown: bullets(draft.acceptanceCriteria) },
    { kind: "section", name: "Affected Areas", markdown: bullets(draft.affectedAreas) },
  ];
  // A reopened issue may be split again, even by the same text.
  const id = `${input.state.token}-p${input.state.runs.length}`;
  // A phase's agent reads its own issue, and not what was asked of the parent.
  const phases = draft.phases.map((phase) =>
    feedback
      ? { ...phase, description: paragraphs(phase.description, `${feedback.by} added: ${feedback.text}`) }
      : phase,
  );
  const fact: IssueFact = isSplit ? { type: "issue.split", id, phases } : { type: "issue.todosAdded", todos };
  return issueStep(input, {
    transition: "adoptProposal",
    summary: "Write the approved proposal into the issue",
    to: isSplit ? "phases" : "ready",
    edits: [
      ...sections.filter((edit) => edit.kind === "section" && edit.markdown),
      ...(todos.length > 0 ? [{ kind: "addTodos" as const, todos }] : []),
    ],
    history: { icon: "start", action: `Proposal approved by ${input.state.work.intake.proposal.decidedBy}` },
    restsOn: { subject: hash },
    facts: [fact],
  });
}
