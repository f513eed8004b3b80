import { ownMergeOf } from "../../delivery/own-merge";
import { ON_OWN_PULL } from "../../delivery/own-pull";
import { grantOf } from "../../delivery/state";
import { issueId } from "../../item/key";
import type { ItemKind } from "../../item/kind";
import { itemStreamOf } from "../../item/stream";
import { evolveTrain } from "./evolve";
import { planTrain } from "./plan";
import { trainTree, type TrainSnapshot } from "./snapshot";
import { aboard, NO_TRAIN, TRAIN_TRANSITIONS, trainBranch, type TrainTerms, type TrainWork } from "./work";

export const trainKind: ItemKind<TrainSnapshot, TrainWork, TrainTerms> = {
  ...ON_OWN_PULL,
  name: "train",
  isNumberedByForge: false,
  transitions: TRAIN_TRANSITIONS,
  mustBeSeen: ["pull.dequeued"],
  initialWork: NO_TRAIN,
  evolve: evolveTrain,
  plan: planTrain,
  tree: trainTree,
  headline: ({ pull }, { key }) => ({ title: `Train ${key.number}`, url: pull?.url ?? "" }),
  carries: ({ key, work }) => aboard(work.lineup).map(({ issue }) => issueId(key.repo, issue)),
  holdsQueuePlace: ({ work }) => grantOf(work.delivery) !== null,
  ownMerge(input) {
    const { lineup, delivery } = input.state.work;
    const members = (lineup?.members ?? []).filter(({ head }) => lineup?.pushed?.heads.includes(head));
    const issues = members.map(({ issue, pull }) => ({ issue, pull }));
    const merge = ownMergeOf(input, input.snapshot.pull, delivery, issues);
    return merge && { ...merge, train: input.state.key.number };
  },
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
