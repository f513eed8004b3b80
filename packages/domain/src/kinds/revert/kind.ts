import { ON_OWN_PULL } from "../../delivery/own-pull";
import { grantOf } from "../../delivery/state";
import type { ItemKind } from "../../item/kind";
import { itemStreamOf } from "../../item/stream";
import { refuse } from "../../words/decider";
import { planRevert } from "./plan";
import { revertTree, type RevertSnapshot } from "./snapshot";
import {
  evolveRevert,
  NO_REVERT,
  REVERT_TRANSITIONS,
  revertBranch,
  type RevertTerms,
  type RevertWork,
} from "./work";

export const revertKind: ItemKind<RevertSnapshot, RevertWork, RevertTerms> = {
  ...ON_OWN_PULL,
  name: "revert",
  isNumberedByForge: false,
  transitions: REVERT_TRANSITIONS,
  mustBeSeen: ["pull.dequeued"],
  initialWork: NO_REVERT,
  evolve: evolveRevert,
  plan: planRevert,
  tree: revertTree,
  headline: ({ pull }, { title, work: { culprit } }) => ({
    title: culprit ? `Revert #${culprit.merge.pull}: ${culprit.merge.title}` : title,
    url: pull?.url ?? "",
  }),
  holdsQueuePlace: ({ work }) => grantOf(work.delivery) !== null,
  request({ token }, request, by) {
    if (request.type !== "inquire") return refuse("invalid", "That cannot be asked of a revert.");
    if (token) return [];
    const { base, failures } = request;
    return [
      { type: "item.described", title: `Checks failed on ${base} after a merge`, url: "" },
      { type: "item.started", by },
      { type: "revert.called", base, failures },
      { type: "item.moved", stage: "triage" },
    ];
  },
  concerns: (_before, { key }, { type }) =>
    ["revert.blamed", "revert.merged", "item.finished"].includes(type) ? [{ id: `repo:${key.repo}` }] : [],
  summarise: (state) => ({
    branch: state.work.pushed && revertBranch(state),
    pull: state.work.delivery.pull,
    parent: null,
    proposal: null,
  }),
};

export const revertStream = itemStreamOf(revertKind);
