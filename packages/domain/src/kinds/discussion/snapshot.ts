import type { Observation, PlanInput } from "../../item/plan/input";
import { pendingSlashes, type Slash, type SlashName } from "../../item/slash/slash";
import type { ItemState } from "../../item/state";
import { markedComments, markerOf, markerOfIssue } from "../../rules/marks/markers";
import { runOutcomes } from "../../rules/runs/report";
import type { StateTree } from "../../rules/verify/tree";
import type { DiscussionReading, IssueOutline } from "../../words/snapshot/issue";
import type { DiscussionTerms, DiscussionWork } from "./work";

export interface DiscussionSnapshot extends DiscussionReading {
  /** The newest issues, read only while a `/plan` is under way. */
  recentIssues: IssueOutline[];
}

export type DiscussionInput = PlanInput<DiscussionSnapshot, DiscussionWork, DiscussionTerms>;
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
}: Observation<DiscussionSnapshot>): Slash<SlashName<"discussion">, Post>[] {
  const posts = postsOf(snapshot);
  return pendingSlashes("discussion", posts, state, now).filter(
    ({ comment }) =>
      !posts.slice(posts.indexOf(comment)).some((post) => isEarlierServersAnswer(post, comment, state)),
  );
}

/** An answer's marker names its run, whose id begins with the item's token. It outlasts a reaction that is taken off. */
function isEarlierServersAnswer(post: Post, request: Post, { token }: ItemState): boolean {
  const author = /^reply-(\w+)-r\d+$/.exec(markerOf(post) ?? "")?.[1];
  // The discussion's own text is answered in a new thread.
  return author !== undefined && author !== token && post.threadId === (request.threadId || post.id);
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
