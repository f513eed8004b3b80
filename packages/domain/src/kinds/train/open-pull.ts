import type { OpenPull } from "../../delivery/candidate";
import { holdsAmong } from "../../delivery/hold-label";
import type { Observation } from "../../item/plan/input";
import type { Veto } from "../../item/plan/veto";
import { stopsAmong } from "../../item/slash/slash";
import type { PullRequest } from "../../words/snapshot/pull";
import { slashesOf } from "./slash";
import type { TrainInput, TrainSnapshot } from "./snapshot";
import { aboard, type TrainTerms, type TrainWork } from "./work";

export function objections(input: Observation<TrainSnapshot, TrainWork, TrainTerms>): Veto[] {
  return [...stopsAmong(slashesOf(input)), ...holdsAmong(input.policy, input.snapshot.pull)];
}

/** A train's pull request, as delivery takes it. */
export function openPullOf(input: TrainInput, pull: PullRequest): OpenPull {
  const { lineup, delivery } = input.state.work;
  const members = aboard(lineup).map(({ issue }) => issue);
  return {
    ...input,
    pull,
    delivery,
    takesCommits: false,
    since: lineup?.pushed?.at ?? input.now,
    objections: objections(input),
    carriedRemarks: input.snapshot.passengers.flatMap(({ issue, remarks }) =>
      members.includes(issue) ? remarks : [],
    ),
  };
}
