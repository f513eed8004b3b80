import { issueKey } from "../issues/lookup";
import { nodeId } from "../state/node-id";
import type { Discussion, DiscussionComment, Repo } from "../state/records";
import { categorySlug, discussionUrl } from "../views/discussion";
import { connection, listField, type GraphNode, type Order, type Page } from "./connection";
import type { GraphScope } from "./graph-scope";
import { postFields } from "./post";

export function categoryNode(repoId: number, name: string): GraphNode {
  return { id: nodeId("DIC", repoId, name), name, slug: categorySlug(name), isAnswerable: name === "Q&A" };
}

export function discussionsField(
  scope: GraphScope,
  repo: Repo,
): (args: Page & Order & { states?: string[] }) => GraphNode {
  return ({ orderBy, states = [], ...page }) => {
    const key = ({ createdAt, updatedAt }: Discussion) =>
      orderBy?.field === "CREATED_AT" ? createdAt : updatedAt;
    const discussions = scope.db.discussions
      .all()
      .filter(
        ({ repoId, closedAt }) =>
          repoId === repo.id && (states.length === 0 || states.includes(closedAt ? "CLOSED" : "OPEN")),
      )
      .sort((a, b) => key(a).localeCompare(key(b)) || a.number - b.number);
    return connection(
      orderBy?.direction === "ASC" ? discussions : discussions.reverse(),
      page,
      (discussion) => discussionNode(scope, discussion),
    );
  };
}

export function discussionNode(scope: GraphScope, discussion: Discussion): GraphNode {
  const { number, title, closedAt, repoId, category } = discussion;
  return Object.assign(postFields(scope, discussion, discussion), {
    __typename: "Discussion",
    id: nodeId("D", issueKey(discussion)),
    number,
    title,
    closedAt,
    closed: closedAt !== null,
    locked: false,
    url: discussionUrl(scope, discussion),
    category: categoryNode(repoId, category),
    comments: repliesField(scope, discussion, null),
  });
}

export function discussionCommentNode(
  scope: GraphScope,
  discussion: Discussion,
  comment: DiscussionComment,
): GraphNode {
  const parent = discussion.comments.find(({ id }) => id === comment.replyTo);
  return Object.assign(postFields(scope, discussion, comment), {
    __typename: "DiscussionComment",
    id: nodeId("DC", issueKey(discussion), comment.id),
    url: `${discussionUrl(scope, discussion)}#discussioncomment-${comment.id}`,
    discussion: () => discussionNode(scope, discussion),
    replyTo: () => parent && discussionCommentNode(scope, discussion, parent),
    replies: repliesField(scope, discussion, comment.id),
  });
}

function repliesField(
  scope: GraphScope,
  discussion: Discussion,
  parentId: number | null,
): (page: Page) => GraphNode {
  return listField(
    () => discussion.comments.filter(({ replyTo }) => replyTo === parentId),
    (comment) => discussionCommentNode(scope, discussion, comment),
  );
}
