import type { Stamp } from "../../words/decider";
import type { ItemEvent } from "../../item/events";
import type { ItemState } from "../../item/state";
import type { Instant } from "../../words/instant";

export interface Member {
  issue: number;
  title: string;
  pull: number;
  head: string;
  /** `conflict` and `red` are ejected; `dropped` left by itself. */
  status: "aboard" | "conflict" | "red" | "dropped" | "merged";
  /** Why it was ejected. */
  detail: string;
}

/** A prefix of the members, by their heads, and how its checks ended. */
export interface Trial {
  heads: string[];
  failure: string | null;
}

export interface TrainWork {
  /** In landing order. Null until it has boarded. */
  members: Member[] | null;
  /** The commit of the default branch that it is built on. */
  base: string | null;
  /** The tree of each prefix of those aboard, from the empty one. Null until git has merged them. */
  trees: string[] | null;
  /** What the train's branch holds. */
  pushed: { base: string; heads: string[]; at: Instant } | null;
  pull: number | null;
  trials: Trial[];
  rerunHead: string | null;
  rebuilds: number;
  wasBaseRed: boolean;
  /** Closing its pull request has been tried. */
  wasCalledOff: boolean;
}

export type TrainFact =
  | { type: "train.boarded"; base: string; members: Pick<Member, "issue" | "title" | "pull" | "head">[] }
  | { type: "train.coupled"; trees: string[] }
  | { type: "train.left"; issue: number; status: "conflict" | "red" | "dropped"; detail: string }
  | { type: "train.rebuilt"; base: string; heads: Record<number, string>; counts: boolean }
  | { type: "train.pushed"; base: string; heads: string[] }
  | { type: "train.opened"; pull: number }
  | { type: "train.tried"; trial: Trial }
  | { type: "train.rerun"; head: string }
  | { type: "train.baseRed" }
  /** Only in stored logs. A train now records `pull.enqueued` and `pull.dequeued`, as an issue does. */
  | { type: "train.enqueued"; isEnqueued: boolean }
  | { type: "train.arrived"; heads: string[] };

export const NO_TRAIN: TrainWork = {
  members: null,
  base: null,
  trees: null,
  pushed: null,
  pull: null,
  trials: [],
  rerunHead: null,
  rebuilds: 0,
  wasBaseRed: false,
  wasCalledOff: false,
};

export function aboard({ members }: TrainWork): Member[] {
  return members?.filter(({ status }) => status === "aboard") ?? [];
}

/** The token keeps it apart from a branch that another installation left. */
export function trainBranch({ key, token }: ItemState): string {
  return `train/${key.number}-${token.slice(0, 6)}`;
}

/** Edits a draft of the state. */
export function evolveTrain(state: ItemState<TrainWork>, event: ItemEvent, { at }: Stamp): void {
  const { work, step, queued } = state;
  switch (event.type) {
    case "train.boarded":
      work.base = event.base;
      work.members = event.members.map((member) => ({ ...member, status: "aboard", detail: "" }));
      break;
    case "train.coupled":
      work.trees = event.trees;
      break;
    case "train.left":
      Object.assign(aboard(work).find(({ issue }) => issue === event.issue) ?? {}, {
        status: event.status,
        detail: event.detail,
      });
      work.trees = null;
      break;
    case "train.rebuilt":
      for (const member of aboard(work)) member.head = event.heads[member.issue] ?? member.head;
      if (event.base !== work.base) work.trials = [];
      Object.assign(work, {
        base: event.base,
        trees: null,
        wasBaseRed: false,
        rebuilds: work.rebuilds + Number(event.counts),
      });
      break;
    case "train.pushed":
      work.pushed = { base: event.base, heads: event.heads, at };
      break;
    case "train.opened":
      work.pull = event.pull;
      break;
    case "train.tried":
      work.trials.push(event.trial);
      break;
    case "train.rerun":
      Object.assign(work, { rerunHead: event.head, wasBaseRed: false });
      break;
    case "train.baseRed":
      work.wasBaseRed = true;
      break;
    case "train.enqueued":
      state.queued = queued && event.isEnqueued ? { ...queued, isVerified: true } : null;
      break;
    case "train.arrived":
      for (const member of work.members ?? [])
        if (event.heads.includes(member.head)) member.status = "merged";
      break;
    case "step.cleared":
      if (step?.plan.transition === "callOff") work.wasCalledOff = true;
      break;
    case "item.retried":
      Object.assign(work, { rebuilds: 0, trials: [], rerunHead: null });
      break;
    default:
  }
}
