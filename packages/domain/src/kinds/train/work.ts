import type { Member, Ride } from "../../delivery/seats";
import { DELIVERY_TRANSITIONS, NO_DELIVERY, type Delivery, type DeliveryFact } from "../../delivery/state";
import { isActive } from "../../item/life";
import type { Decision } from "../../item/plan/plan";
import type { ItemState } from "../../item/state";
import type { Purpose } from "../../item/terms";
import type { Instant } from "../../words/instant";

/** A prefix of the members, by their heads, and how its checks ended. */
export interface Trial {
  heads: string[];
  failure: string | null;
}

/** Who is on a train that has boarded, and what has been built and tried of them. */
export interface Lineup {
  /** In landing order. */
  members: Member[];
  /** The commit of the default branch that it is built on. */
  base: string;
  /** The tree of each prefix of those aboard, from the empty one. Null until git has merged them. */
  trees: string[] | null;
  /** What the train's branch holds. */
  pushed: { base: string; heads: string[]; at: Instant } | null;
  trials: Trial[];
  rebuilds: number;
  /** What its merge put on the default branch. */
  commit?: string;
}

export interface TrainWork {
  /** Null while it is boarding. */
  lineup: Lineup | null;
  delivery: Delivery;
  /** A step that closes its pull request has been judged, or has failed. */
  wasCalledOff: boolean;
}

type TrainFact =
  | { type: "train.boarded"; base: string; members: Pick<Member, "issue" | "title" | "pull" | "head">[] }
  | { type: "train.coupled"; trees: string[] }
  | { type: "train.left"; issue: number; status: "conflict" | "red" | "dropped"; detail: string }
  | { type: "train.rebuilt"; base: string; heads: Record<number, string>; counts: boolean }
  | { type: "train.pushed"; base: string; heads: string[] }
  | { type: "train.opened"; pull: number }
  | { type: "train.tried"; trial: Trial }
  | { type: "train.arrived"; heads: string[]; commit?: string };

/** Only in logs of format 1. A train now records delivery's facts, as an issue does. */
type StoredTrainFact =
  | { type: "train.rerun"; head: string }
  | { type: "train.baseRed" }
  | { type: "train.enqueued"; isEnqueued: boolean };

export const TRAIN_TRANSITIONS = {
  buildTrain: "work",
  acceptTrial: "work",
  ...DELIVERY_TRANSITIONS,
  arrive: "windDown",
  callOff: "windDown",
} satisfies Record<string, Purpose>;

export interface TrainTerms {
  stage: "bundled";
  transition: keyof typeof TRAIN_TRANSITIONS;
  fact: TrainFact | StoredTrainFact | DeliveryFact;
}

export type TrainState = ItemState<TrainWork, TrainTerms>;
export type TrainDecision = Decision<TrainTerms>;

export const NO_TRAIN: TrainWork = { lineup: null, delivery: NO_DELIVERY, wasCalledOff: false };

export function aboard(lineup: Lineup | null): Member[] {
  return lineup?.members.filter(({ status }) => status === "aboard") ?? [];
}

/** The token keeps it apart from a branch that another installation left. */
export function trainBranch({ key, token }: TrainState): string {
  return `train/${key.number}-${token.slice(0, 6)}`;
}

/** What the train says of this issue; null if the issue never boarded it. */
export function rideOf(train: TrainState, issue: number): Ride | null {
  const { lineup, delivery } = train.work;
  const seat = lineup?.members.find((member) => member.issue === issue);
  if (!lineup || !seat) return null;
  return {
    number: train.key.number,
    pull: delivery.pull,
    seat,
    isOver: !isActive(train),
    hasMerged: lineup.members.some(({ status }) => status === "merged"),
    commit: lineup.commit,
    isEmpty: aboard(lineup).length === 0,
    peopleMs: train.waited.peopleMs,
    rejectedBy: train.rejections.at(-1)?.by ?? null,
  };
}
