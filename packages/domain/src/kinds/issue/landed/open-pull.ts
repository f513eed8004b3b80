import type { OpenPull } from "../../../delivery/candidate";
import type { PullRequest } from "../../../words/snapshot/pull";
import { objections } from "../objections";
import type { IssueInput } from "../snapshot";

/** An issue's pull request, as delivery takes it. */
export function openPullOf(input: IssueInput, pull: PullRequest): OpenPull {
  const { delivery, attempt } = input.state.work;
  const since = attempt.head?.since ?? input.now;
  return {
    ...input,
    pull,
    delivery,
    takesCommits: true,
    since,
    objections: objections(input),
    carriedRemarks: [],
  };
}
