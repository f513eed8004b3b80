import { isSharedEvent, type ItemEvent, type SharedEvent } from "../item/events";
import type { Step } from "../item/step";
import { sentAfter } from "./own-merge";
import { grantOf, NOT_QUEUED, type Delivery, type DeliveryFact, type QueueEntry } from "./state";

function isDeliveryFact(event: ItemEvent): event is DeliveryFact {
  return /^(checks|pull)\./.test(event.type);
}

/** Edits a draft. `step` is the item's latest. */
export function evolveDelivery(delivery: Delivery, event: ItemEvent, step: Step | null): void {
  delivery.sent = sentAfter(delivery.sent, event, step);
  if (isDeliveryFact(event)) takeFact(delivery, event);
  else if (event.type === "item.retried") delivery.checks.tried = null;
  else if (isSharedEvent(event)) delivery.queue = queueAfter(delivery.queue, event, step);
}

function takeFact(delivery: Delivery, fact: DeliveryFact): void {
  const { checks } = delivery;
  switch (fact.type) {
    case "checks.appeared":
      checks.haveAppeared = true;
      break;
    case "checks.judged":
      checks.gap = fact.gap;
      break;
    case "checks.rerun":
      checks.rerunHead = fact.head;
      checks.wasBaseRed = false;
      break;
    case "checks.baseRed":
      checks.wasBaseRed = true;
      break;
    case "checks.tried":
      checks.tried = fact.tried;
      break;
    case "pull.remarked":
      delivery.remarks = fact.remarks;
      break;
    case "pull.enqueued":
      delivery.queue = {
        ...delivery.queue,
        status: "queued",
        grant: { ...grantOf(delivery), sha: fact.sha, base: fact.base },
      };
      break;
    case "pull.dequeued":
      delivery.queue = NOT_QUEUED;
      break;
    // `evolveIssue` applies the `proof.*` facts, since they need the event's time.
    default:
  }
}

function queueAfter(queue: QueueEntry, event: SharedEvent, step: Step | null): QueueEntry {
  switch (event.type) {
    case "command.started": {
      // Noted at the start, because a step that is called off records nothing and yet its write may have arrived.
      const command = step?.plan.commands[event.index];
      if (!step || command?.kind !== "github.enqueue") return queue;
      const { restsOn, approvedBy } = step.plan;
      return {
        status: "asked",
        at: step.clearedAt ?? step.plannedAt,
        grant: {
          sha: command.sha,
          base: command.base,
          change: restsOn.change,
          remarks: restsOn.remarks,
          approvedBy,
        },
      };
    }
    case "step.failed":
      return step?.plan.transition === "enqueue" ? NOT_QUEUED : queue;
    case "item.finished":
      // The pull request of an abandoned item has yet to be taken out.
      return event.outcome === "abandoned" ? queue : NOT_QUEUED;
    default:
      return queue;
  }
}
