import type { BudgetEvent } from "../../item/runs/budget";
import { short } from "../../rules/commands/fields";
import type { DomainEvent } from "../../words/decider";
import type { FleetEvent } from "../fleet/state";
import type { KnownItemEvent } from "../kinds";
import type { RepoEvent } from "../repo/repo";

type KnownEvent = KnownItemEvent | RepoEvent | FleetEvent | BudgetEvent;

/** For the types that do not read well as they are. */
const HEADLINES: Partial<Record<string, string>> = {
  "repo.connected": "Repository connected",
  "repo.disconnected": "Repository disconnected",
  "repo.shadowStarted": "Shadow mode turned on",
  "repo.shadowEnded": "Shadow mode turned off",
  "repo.suspended": "Repository paused",
  "repo.unsuspended": "Repository resumed",
  "repo.trainCalled": "Train sent",
  "repo.choreCalled": "Chore due",
  "watch.began": "Watching the base after a merge",
  "base.failed": "Checks failed on a base",
  "base.paused": "Automatic merges paused",
  "base.resumed": "Automatic merges resumed",
  "base.reverted": "Merge reverted",
  "base.settled": "Red base no longer followed",
  "rule.restored": "Merge rule no longer suspended",
  "revert.triedAgain": "Second try asked for",
  "revert.blamed": "Culprit found",
  "status.sent": "Status comment written",
  "status.refused": "Status comment refused",
  "proof.returned": "Sent back for want of proof",
  "proof.accepted": "Accepted without proof",
  "issue.alighted": "Got off its train",
  "item.setAside": "Turned to a comment",
  "fleet.suspended": "Everything paused",
  "fleet.resumed": "Everything resumed",
} satisfies Partial<Record<KnownEvent["type"], string>>;

/** One line for a timeline. An event with nothing to add reads as its type does. */
export function describeEvent(event: DomainEvent): string {
  const words = event.type.replace(".", " ").replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const headline = HEADLINES[event.type] ?? words.charAt(0).toUpperCase() + words.slice(1);
  const detail = detailOf(event as KnownEvent);
  return detail ? `${headline}: ${detail}` : headline;
}

function detailOf(event: KnownEvent): string | null {
  switch (event.type) {
    case "repo.choreCalled":
    case "item.described":
      return event.title;
    case "item.moved":
      return event.stage;
    case "item.waiting":
      return event.wait.summary;
    case "item.parked":
      return event.summary;
    case "item.finished":
      return event.outcome;
    case "inbox.answered":
      return event.verb;
    case "hold.resolved":
      return event.choice;
    case "step.planned":
      return `${event.plan.summary} (${event.plan.risk})`;
    case "step.superseded":
      return event.message ?? null;
    case "step.judged":
      return event.verdict.status;
    case "command.started":
    case "command.ended":
      return `number ${event.index + 1}`;
    case "run.ended":
      return event.report.failure?.message ?? event.report.outcome;
    case "issue.returned":
      return event.feedback.map(({ about }) => about).join(", ");
    case "proposal.reviewed":
      return `${event.verdict}, by ${event.reviewer}`;
    case "proposal.roundEnded":
      return event.passed ? "passed" : "rejected";
    case "watch.began":
      return `#${event.merge.pull}`;
    case "revert.blamed":
      return `#${event.culprit.merge.pull}`;
    case "merge.reverted":
      return `#${event.pull}, in #${event.revertPull}`;
    case "proof.asked":
      return short(event.subject.head);
    case "proof.reported":
      return event.report.verdict;
    case "chore.filed":
      return `#${event.issue}`;
    case "train.left":
      return `#${event.issue}, ${event.status}`;
    case "agent.ordered":
      return `${event.agent} ${event.status}, by ${event.by}`;
    case "fleet.resized":
      return `${event.size} agents`;
    case "budget.settled":
      return `$${event.used.usd.toFixed(2)}`;
    default:
      return "message" in event ? event.message : "by" in event ? `by ${event.by}` : null;
  }
}
