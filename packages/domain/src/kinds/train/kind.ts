import { grantOf } from "../../delivery/state";
import { issueId } from "../../item/key";
import type { ItemKind } from "../../item/kind";
import { writersAsking } from "../../item/slash/slash";
import { itemStreamOf } from "../../item/stream";
import { evolveTrain } from "./evolve";
import { objections } from "./open-pull";
import { planTrain } from "./plan";
import { slashesOf } from "./slash";
import { trainComment, trainTree, type TrainSnapshot } from "./snapshot";
import { aboard, NO_TRAIN, TRAIN_TRANSITIONS, trainBranch, type TrainTerms, type TrainWork } from "./work";

export const trainKind: ItemKind<TrainSnapshot, TrainWork, TrainTerms> = {
  name: "train",
  isNumberedByForge: false,
  transitions: TRAIN_TRANSITIONS,
  mustBeSeen: ["pull.dequeued"],
  initialWork: NO_TRAIN,
  evolve: evolveTrain,
  plan: planTrain,
  tree: trainTree,
  mark: ({ pull }) => ({
    updatedAt: pull?.updatedAt ?? new Date(0).toISOString(),
    entries: [],
    editedAt: null,
  }),
  // Only a person closes or merges its pull request in the middle of another step.
  isPersonsDoing: ({ path, expected }, _step, { pull }) =>
    /\.(state|hasPR)$/.test(path) && expected !== "merged" && pull !== null && pull.state !== "open",
  priority: () => 0,
  headline: ({ pull }, { key }) => ({ title: `Train ${key.number}`, url: pull?.url ?? "" }),
  comment: trainComment,
  conversations: ({ snapshot: { pull } }) => (pull ? [pull] : []),
  objections,
  carries: ({ key, work }) => aboard(work.lineup).map(({ issue }) => issueId(key.repo, issue)),
  holdsQueuePlace: ({ work }) => grantOf(work.delivery) !== null,
  interruption: () => null,
  retryRequests: (input) => writersAsking(slashesOf(input), "retry"),
  request: ({ key, token }, _request, by) =>
    token
      ? []
      : [
          { type: "item.described", title: `Train ${key.number}`, url: "" },
          { type: "item.started", by },
          { type: "item.moved", stage: "bundled" },
        ],
  concerns: (_before, { key, work }, { type }) =>
    ["train.boarded", "train.left", "item.finished"].includes(type)
      ? (work.lineup?.members ?? []).map(({ issue }) => ({ id: issueId(key.repo, issue) }))
      : [],
  summarise: (state) => ({
    branch: trainBranch(state),
    pull: state.work.delivery.pull,
    parent: null,
    proposal: null,
  }),
};

export const trainStream = itemStreamOf(trainKind);
