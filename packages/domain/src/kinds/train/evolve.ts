import { evolveDelivery } from "../../delivery/evolve";
import type { Member } from "../../delivery/seats";
import { grantOf, type Delivery } from "../../delivery/state";
import type { ItemEvent } from "../../item/events";
import type { Stamp } from "../../words/decider";
import type { Instant } from "../../words/instant";
import { aboard, type Lineup, type TrainState, type TrainTerms } from "./work";

type TrainEvent = ItemEvent<TrainTerms>;

/** Edits a draft of the state. */
export function evolveTrain({ work, step }: TrainState, event: TrainEvent, { at }: Stamp): void {
  const { lineup, delivery } = work;
  evolveDelivery(delivery, inTodaysWords(event, delivery), step);
  if (lineup) evolveLineup(lineup, event, at);
  switch (event.type) {
    case "train.boarded": {
      const members = event.members.map((member): Member => ({ ...member, status: "aboard", detail: "" }));
      work.lineup = { members, base: event.base, trees: null, pushed: null, trials: [], rebuilds: 0 };
      break;
    }
    case "train.opened":
      delivery.pull = event.pull;
      break;
    case "train.rebuilt":
      delivery.checks.wasBaseRed = false;
      break;
    case "train.tried":
      delivery.checks.haveAppeared = true;
      break;
    case "item.retried":
      delivery.checks.rerunHead = null;
      break;
    case "step.judged":
    case "step.failed":
      if (step?.plan.transition === "callOff") work.wasCalledOff = true;
      break;
    default:
  }
}

function evolveLineup(lineup: Lineup, event: TrainEvent, at: Instant): void {
  switch (event.type) {
    case "train.coupled":
      lineup.trees = event.trees;
      break;
    case "train.left":
      for (const member of aboard(lineup).filter(({ issue }) => issue === event.issue)) {
        member.status = event.status;
        member.detail = event.detail;
      }
      lineup.trees = null;
      break;
    case "train.rebuilt":
      for (const member of aboard(lineup)) member.head = event.heads[member.issue] ?? member.head;
      if (event.base !== lineup.base) lineup.trials = [];
      if (event.counts) lineup.rebuilds += 1;
      lineup.base = event.base;
      lineup.trees = null;
      break;
    case "train.pushed":
      lineup.pushed = { base: event.base, heads: event.heads, at };
      break;
    case "train.tried":
      lineup.trials.push(event.trial);
      break;
    case "train.arrived":
      for (const member of lineup.members) if (event.heads.includes(member.head)) member.status = "merged";
      if (event.commit) lineup.commit = event.commit;
      break;
    case "item.retried":
      lineup.rebuilds = 0;
      lineup.trials = [];
      break;
    default:
  }
}

function inTodaysWords(event: TrainEvent, delivery: Delivery): TrainEvent {
  switch (event.type) {
    case "train.rerun":
      return { type: "checks.rerun", head: event.head };
    case "train.baseRed":
      return { type: "checks.baseRed" };
    case "train.enqueued": {
      const grant = event.isEnqueued && grantOf(delivery);
      return grant ? { type: "pull.enqueued", sha: grant.sha, base: grant.base } : { type: "pull.dequeued" };
    }
    default:
      return event;
  }
}
