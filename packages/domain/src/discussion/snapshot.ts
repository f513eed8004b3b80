import type { PlanInput, Sighting } from "../plan/input";
import type { DiscussionReading, IssueOutline } from "../snapshot/issue";
import { markedComments, markerOfIssue } from "../trust/markers";
import { pendingSlashes, type Slash, type SlashName } from "../trust/slash";
import type { StateTree } from "../verify/tree";
import type { DiscussionWork } from "./work";
import type { ItemState } from "../item/state";
import { runOutcomes } from "../run/report";

export interface DiscussionSnapshot extends DiscussionReading {
  /** The newest issues, read only while a `/plan` is under way. */
  recentIssues: IssueOutline[];
}

export type DiscussionInput = PlanInput<DiscussionSnapshot, DiscussionWork>;
type Post = DiscussionReading["discussion"]["comments"][number];

/** The discussion's own text, which may hold a command too, and then its comments. */
export function postsOf({ discussion }: DiscussionSnapshot): Post[] {
  const { nodeId, author, body, createdAt, editedAt, viewerReacted } = discussion;
  return [
    { id: nodeId, threadId: "", author, body, createdAt, editedAt, viewerReacted },
    ...discussion.comments,
  ];
}

export function slashesOf({
  snapshot,
  state,
  now,
}: Sighting<DiscussionSnapshot>): Slash<SlashName<"discussion">, Post>[] {
  return pendingSlashes("discussion", postsOf(snapshot), state, now);
}

export function filedIssues({
  recentIssues,
}: DiscussionSnapshot): { number: number; marker: string; state: "open" | "closed" }[] {
  return recentIssues.toReversed().flatMap((issue) => {
    const marker = markerOfIssue(issue);
    return marker ? [{ number: issue.number, marker, state: issue.state }] : [];
  });
}

export function discussionTree(snapshot: DiscussionSnapshot, state: ItemState): StateTree {
  const { number, comments } = snapshot.discussion;
  return {
    discussion: {
      number,
      state: snapshot.discussion.state,
      markers: markedComments(comments).map(({ marker }) => marker),
      reactions: postsOf(snapshot).flatMap(({ id, viewerReacted }) => (viewerReacted ? [id] : [])),
      runs: runOutcomes(state.runs),
    },
    subIssues: filedIssues(snapshot),
  };
}
