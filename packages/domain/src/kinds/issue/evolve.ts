import { evolveDelivery } from "../../delivery/evolve";
import { isProofFact, provingAfter } from "../../delivery/proof-run";
import { NO_DELIVERY, NOT_QUEUED } from "../../delivery/state";
import { countAsPeople } from "../../item/cycle";
import type { Stamp } from "../../words/decider";
import { evolveAttempt } from "./attempt/evolve";
import { evolveIntake } from "./intake/evolve";
import { evolveOffers } from "./offers/evolve";
import { callOffProof } from "./landed/proof";
import type { IssueEvent } from "./terms";
import { trainOf, type IssueState } from "./work";

/** Edits a draft of the state. */
export function evolveIssue(state: IssueState, event: IssueEvent, { at }: Stamp): void {
  const { work, step } = state;
  evolveOffers(state, event, at);
  // No writer has read the issue again, so the start after a revert keeps the pinned text and all that was agreed.
  const keepsIntake = event.type === "item.started" && work.recall?.isReopened;
  if (!keepsIntake) work.intake = evolveIntake(work.intake, event, state.stage, work.attempt.question);
  work.attempt = evolveAttempt(work.attempt, event, state, at);
  evolveDelivery(work.delivery, event, step);
  if (isProofFact(event)) work.delivery.proof = provingAfter(work.delivery.proof, event, at);
  else callOffProof(state, event, at);

  // What is left concerns more than one of those parts.
  const command = "index" in event ? step?.plan.commands[event.index] : undefined;
  switch (event.type) {
    case "item.started":
    case "issue.reset":
      work.delivery = NO_DELIVERY;
      work.landing = null;
      work.recall = null;
      state.extensions.iterations = 0;
      break;
    case "item.moved":
      if (event.stage === "landed" && trainOf(work) === null) work.landing = { at, train: null };
      else if (event.stage !== "bundled" && work.landing) work.landing.train = null;
      break;
    case "issue.recalled":
      work.recall = { reversal: event.reversal, isReopened: false };
      break;
    case "issue.reopened":
      if (work.recall) work.recall.isReopened = true;
      break;
    case "issue.boarded":
      work.landing = { at: work.landing?.at ?? at, train: event.train };
      break;
    case "issue.alighted":
      countAsPeople(state, event.peopleMs, at);
      break;
    case "issue.pivoted":
      state.unread = [];
      break;
    case "issue.returned":
      work.delivery.queue = NOT_QUEUED;
      break;
    case "branch.adopted":
      work.delivery.pull = event.pull;
      break;
    case "branch.headSeen":
      work.delivery.checks.wasBaseRed = false;
      break;
    case "command.started":
      if (command?.kind === "agent.run" && state.stage === "assigned") state.stage = "working";
      break;
    case "command.ended":
      if (command?.kind === "github.openPull" && event.made) work.delivery.pull = Number(event.made);
      if (command?.kind === "github.closePull" && step?.plan.transition !== "finish")
        work.delivery.pull = null;
      break;
    default:
  }
}
