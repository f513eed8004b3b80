import { evolveProposal, NO_PROPOSAL, type ProposalEvent } from "../../../rules/proposal/proposal";
import type { Question } from "../attempt/state";
import type { IssueEvent, IssueStage } from "../terms";
import { NO_INTAKE, type Intake } from "./state";

function isProposalEvent(event: IssueEvent): event is ProposalEvent {
  return event.type.startsWith("proposal.");
}

export function evolveIntake(
  intake: Intake,
  event: IssueEvent,
  stage: IssueStage,
  question: Question | null,
): Intake {
  if (isProposalEvent(event)) return { ...intake, proposal: evolveProposal(intake.proposal, event) };
  switch (event.type) {
    case "item.started":
      return { ...NO_INTAKE, phases: intake.phases };
    case "issue.reset":
      return { ...intake, askedAt: null, phases: null };
    case "issue.requested":
      return { ...intake, ask: { status: "requested", by: event.by } };
    case "issue.pinned": {
      const { title, body, at, parent } = event;
      return { ...intake, ask: { status: "pinned", title, body, at }, parent, askedAt: intake.askedAt ?? at };
    }
    case "issue.pivoted":
      return {
        ...intake,
        directions: [...intake.directions, event.direction],
        proposal: stage === "proposing" ? NO_PROPOSAL : intake.proposal,
      };
    case "issue.amended":
      return { ...intake, requests: [...intake.requests, `${event.by}: ${event.text}`] };
    case "question.answered": {
      if (!question?.isEarly) return intake;
      const answered = { question: question.text, by: event.by, answer: event.text };
      return { ...intake, answers: [...(intake.answers ?? []), answered] };
    }
    case "issue.split":
      return { ...intake, phases: { id: event.id, list: event.phases } };
    case "issue.phasesClosed":
      return { ...intake, phases: null };
    default:
      return intake;
  }
}
