import type { Member, TrainWork } from "@checkweigh/domain";

export interface TrainView {
  /** Null until it has boarded. */
  members: Member[] | null;
  /** With no issues, a trial is of the default branch alone. */
  trials: { issues: number[]; failure: string | null }[];
}

export function trainView({ lineup }: TrainWork): TrainView {
  if (!lineup) return { members: null, trials: [] };
  const { members, trials } = lineup;
  const issueOf = (head: string): number[] =>
    members.filter((member) => member.head === head).map(({ issue }) => issue);
  return {
    members,
    // A trial of a commit that its member has since replaced says nothing about this train.
    trials: trials
      .filter(({ heads }) => heads.every((head) => issueOf(head).length > 0))
      .map(({ heads, failure }) => ({ issues: heads.flatMap(issueOf), failure })),
  };
}
