import { evolveDelivery } from "../../delivery/evolve";
import { NO_DELIVERY, NOT_QUEUED } from "../../delivery/state";
import type { Stamp } from "../../words/decider";
import { evolveAttempt } from "./attempt/evolve";
import { evolveIntake } from "./intake/evolve";
import type { IssueEvent } from "./terms";
import { trainOf, type IssueState } from "./work";

/** Edits a draft of the state. */
export function evolveIssue(state: IssueState, event: IssueEvent, { at }: Stamp): void {
  const { work, step } = state;
  work.intake = evolveIntake(work.intake, event, state.stage);
  work.attempt = evolveAttempt(work.attempt, event, state, at);
  evolveDelivery(work.delivery, event, step);

  // What is left concerns more than one of those parts.
  const command = "index" in event ? step?.plan.commands[event.index] : undefined;
  switch (event.type) {
    case "item.started":
    case "issue.reset":
      work.delivery = NO_DELIVERY;
      work.landing = null;
      state.extensions.iterations = 0;
      break;
    case "item.moved":
      if (event.stage === "landed" && trainOf(work) === null) work.landing = { at, train: null };
      else if (event.stage !== "bundled" && work.landing) work.landing.train = null;
      break;
    case "issue.boarded":
      work.landing = { at: work.landing?.at ?? at, train: event.train };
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
