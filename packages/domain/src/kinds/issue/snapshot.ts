import { defaultBaseOf } from "../../delivery/base";
import type { Ride } from "../../delivery/seats";
import type { Conversation } from "../../item/kind";
import type { Observation, PlanInput } from "../../item/plan/input";
import type { Provenance } from "../../rules/risk/provenance";
import type { BaseHistory, Comparison } from "../../words/snapshot/diff";
import type { IssueReading } from "../../words/snapshot/issue";
import type { Comment } from "../../words/snapshot/people";
import type { PullRequest } from "../../words/snapshot/pull";
import type { Base, Branch } from "../../words/snapshot/repository";
import { hasName } from "../../words/text/names";
import type { IssueTerms } from "./terms";
import type { IssueState, IssueWork } from "./work";

export interface IssueSnapshot extends IssueReading {
  /** The branch that `baseNameOf` names. Absent for the default branch, and null if there is no such branch. */
  base?: Base | null;
  /** The branch, with any unpushed work on top, against its base. Null where no rule needs it. */
  comparison: Comparison | null;
  baseHistory: BaseHistory;
  /** The failing part of each failed job's log, by check id. */
  logs: Record<string, string>;
  /** Issues that block each other in a ring, from this one back to it. */
  cycle: number[] | null;
  /** What its train, or the latest one, says of it. */
  train: Ride | null;
}

export type IssueInput = PlanInput<IssueSnapshot, IssueWork, IssueTerms>;
export type IssueObservation = Observation<IssueReading, IssueWork, IssueTerms>;

/** An issue whose branch has been compared with its base. Until its first push, the branch is only a name and a commit. */
export interface OnBranch extends IssueInput {
  branch: Branch;
  comparison: Comparison;
}

/** A closed pull request that an earlier attempt left under the same branch name is not this issue's. */
export function ownPull({ pull }: IssueReading, work: IssueWork): PullRequest | null {
  return pull && (pull.state === "open" || pull.number === work.delivery.pull) ? pull : null;
}

export function pullOf({ snapshot, state }: IssueObservation): PullRequest | null {
  return ownPull(snapshot, state.work);
}

/** The issue, and then its pull request. An adopted pull request is both. */
export function conversationsOf(input: IssueObservation): Conversation[] {
  const { issue } = input.snapshot;
  const pull = pullOf(input);
  return [...(isAdopted(input.snapshot) ? [] : [issue]), ...(pull ? [pull] : [])];
}

export function commentsOf(input: IssueObservation): Comment[] {
  return conversationsOf(input).flatMap(({ comments }) => comments);
}

/** Whether the item is someone's pull request, which stands in for the issue. */
export function isAdopted({ issue }: IssueReading): boolean {
  return issue.head !== undefined;
}

export function baseOf({ base, repository }: IssueSnapshot): Base {
  return base ?? defaultBaseOf(repository);
}

export function provenanceOf(snapshot: IssueSnapshot): Provenance {
  return {
    adoptedFrom: isAdopted(snapshot) ? snapshot.issue.author.login : null,
    base: snapshot.base?.name ?? null,
  };
}

/** Whether the branch holds no commit of its own, even if its base has since lost the one that it is at. */
export function isBranchEmpty({ snapshot: { branch, comparison }, state }: IssueInput): boolean {
  return (
    branch !== null && (comparison?.ahead === 0 || state.work.attempt.baseCommits.includes(branch.head.sha))
  );
}

export function hasLabel({ snapshot }: IssueObservation, label: string): boolean {
  return hasName(snapshot.issue.labels, label);
}

/** The human-only label is on the issue, or on its open pull request. */
export function isOffLimits(input: IssueObservation): boolean {
  const { humanOnly } = input.policy.labels;
  const pull = pullOf(input);
  return hasLabel(input, humanOnly) || (pull?.state === "open" && hasName(pull.labels, humanOnly));
}

export function threadComments(pull: PullRequest | null): Comment[] {
  return pull?.threads.flatMap(({ comments }) => comments) ?? [];
}

const PRIORITIES = [
  "route:unblocker",
  "route:priority-very-high",
  "route:priority-high",
  "route:priority-medium",
];

/** Returned work comes first, then the priority labels. An issue with none comes just before `-low`. */
export function priorityOf({ issue }: IssueReading, state: IssueState): number {
  if (state.work.attempt.isReturned) return 0;
  const rank = PRIORITIES.findIndex((label) => hasName(issue.labels, label));
  if (rank >= 0) return rank + 1;
  return PRIORITIES.length + (hasName(issue.labels, "route:priority-low") ? 2 : 1);
}
