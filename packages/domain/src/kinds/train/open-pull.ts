import type { OpenPull } from "../../delivery/candidate";
import { objectionsOnPull } from "../../delivery/own-pull";
import type { PullRequest } from "../../words/snapshot/pull";
import type { TrainInput } from "./snapshot";
import { aboard } from "./work";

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
    objections: objectionsOnPull(input),
    carriedRemarks: input.snapshot.passengers.flatMap(({ issue, remarks }) =>
      members.includes(issue) ? remarks : [],
    ),
  };
}
