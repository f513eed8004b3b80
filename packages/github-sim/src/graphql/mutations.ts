import { requireRole } from "../accounts/users";
import {
  addDiscussionComment,
  CATEGORIES,
  closeDiscussion,
  createDiscussion,
  deleteDiscussionComment,
  editDiscussion,
  editDiscussionComment,
} from "../discussions/threads";
import { ZERO_SHA } from "../git/objects";
import { addComment, deleteComment, editComment } from "../issues/comments";
import { addLabels, removeLabel } from "../issues/labels";
import { deleteIssue, transferIssue } from "../issues/lifecycle";
import { issueKey, save } from "../issues/lookup";
import { react, REACTIONS } from "../issues/posts";
import { addItem, setOption } from "../projects/boards";
import { setDraft } from "../pulls/lifecycle";
import { dequeue } from "../pulls/dequeue";
import { enqueue } from "../pulls/queue";
import { deleteReviewComment, replyToThread, setResolved } from "../pulls/reviews";
import { refSha, repoOf } from "../repos/lookup";
import { checkPush } from "../repos/push-rules";
import { moveRef } from "../repos/refs";
import { parseNodeId } from "../state/node-id";
import type { Issue, Label, Post } from "../state/records";
import { found, Refusal } from "../state/refusal";
import { commentNode } from "./comment";
import type { GraphNode } from "./connection";
import { categoryNode, discussionCommentNode, discussionNode } from "./discussion";
import type { GraphScope } from "./graph-scope";
import { byId, resolved } from "./ids";
import { issueNode } from "./issue";
import { reactionNode } from "./post";
import { itemNode } from "./project";
import { queueEntryNode, reviewCommentNode, threadNode } from "./pull";
import { nodeById } from "./query";
import { repositoryNode } from "./repository";

/** The schema has already checked each input. A mutation refuses before it changes anything. */
type Mutations = Record<string, (scope: GraphScope, input: never) => GraphNode>;
type Ids<Name extends string> = Record<Name, string>;
type Labelling = { labelableId: string; labelIds: string[] };

const issueMutations: Mutations = {
  addComment: (scope, { subjectId, body }: Ids<"subjectId" | "body">) => {
    const issue = conversation(scope, subjectId);
    return { commentEdge: { node: commentNode(scope, issue, addComment(scope, issue, body)) } };
  },
  updateIssueComment: (scope, { id, body }: Ids<"id" | "body">) => {
    const { issue, comment } = byId(scope, "IC", id);
    editComment(scope, issue, comment, body);
    return { issueComment: () => commentNode(scope, issue, comment) };
  },
  deleteIssueComment: (scope, { id }: Ids<"id">) => {
    const { issue, comment } = byId(scope, "IC", id);
    deleteComment(scope, issue, comment);
    return {};
  },
  addLabelsToLabelable: (scope, input: Labelling) =>
    relabel(scope, input, (issue, labels) =>
      addLabels(
        scope,
        issue,
        labels.map(({ name }) => name),
      ),
    ),
  removeLabelsFromLabelable: (scope, input: Labelling) =>
    relabel(scope, input, (issue, labels) => {
      for (const label of labels) if (issue.labelIds.includes(label.id)) removeLabel(scope, issue, label);
    }),
  addReaction: (scope, { subjectId, content }: Ids<"subjectId" | "content">) => {
    const { reaction } = react(
      scope,
      reactable(scope, subjectId),
      found(Object.keys(REACTIONS).find((name) => REACTIONS[name] === content)),
    );
    return { reaction: reactionNode(scope, reaction), subject: () => nodeById(scope, subjectId) };
  },
  deleteIssue: (scope, { issueId }: Ids<"issueId">) => {
    const issue = byId(scope, "I", issueId);
    deleteIssue(scope, issue);
    return { repository: repositoryNode(scope, repoOf(scope, issue)) };
  },
  transferIssue: (scope, { issueId, repositoryId }: Ids<"issueId" | "repositoryId">) => ({
    issue: issueNode(scope, transferIssue(scope, byId(scope, "I", issueId), byId(scope, "R", repositoryId))),
  }),
};

const pullMutations: Mutations = {
  markPullRequestReadyForReview: (scope, { pullRequestId }: Ids<"pullRequestId">) =>
    changeDraft(scope, pullRequestId, false),
  convertPullRequestToDraft: (scope, { pullRequestId }: Ids<"pullRequestId">) =>
    changeDraft(scope, pullRequestId, true),
  enqueuePullRequest: (
    scope,
    { pullRequestId, expectedHeadOid }: { pullRequestId: string; expectedHeadOid?: string },
  ) => {
    const issue = byId(scope, "PR", pullRequestId);
    enqueue(scope, issue, expectedHeadOid);
    return { mergeQueueEntry: queueEntryNode(scope, issue, found(issue.pull.queued)) };
  },
  dequeuePullRequest: (scope, { id }: Ids<"id">) => {
    const issue = byId(scope, "PR", id);
    const entry = issue.pull.queued;
    requireRole(scope, repoOf(scope, issue), "write");
    if (!entry) throw new Refusal(422, "Pull request is not in the merge queue");
    dequeue(scope, issue, "MANUAL");
    return { mergeQueueEntry: queueEntryNode(scope, issue, entry) };
  },
  addPullRequestReviewThreadReply: (
    scope,
    { pullRequestReviewThreadId, body }: Ids<"pullRequestReviewThreadId" | "body">,
  ) => {
    const { issue, thread } = byId(scope, "PRRT", pullRequestReviewThreadId);
    return { comment: reviewCommentNode(scope, issue, thread, replyToThread(scope, issue, thread, body)) };
  },
  deletePullRequestReviewComment: (scope, { id }: Ids<"id">) => {
    const { issue, thread, comment } = byId(scope, "PRRC", id);
    deleteReviewComment(scope, issue, thread, comment);
    return {};
  },
  resolveReviewThread: (scope, { threadId }: Ids<"threadId">) => changeResolved(scope, threadId, true),
  unresolveReviewThread: (scope, { threadId }: Ids<"threadId">) => changeResolved(scope, threadId, false),
  updateRefs: (
    scope,
    {
      repositoryId,
      refUpdates,
    }: {
      repositoryId: string;
      refUpdates: { name: string; afterOid: string; beforeOid?: string | null; force: boolean }[];
    },
  ) => {
    const repo = byId(scope, "R", repositoryId);
    const target = (afterOid: string) => (afterOid === ZERO_SHA ? null : afterOid);
    for (const { name, afterOid, beforeOid, force } of refUpdates) {
      const current = refSha(scope, repo.id, name) ?? ZERO_SHA;
      if (beforeOid && beforeOid !== current)
        throw new Refusal(
          409,
          `Expected ${name} to point to "${beforeOid}" but it did not. Pull and try again.`,
        );
      checkPush(scope, repo, name, target(afterOid), { force });
    }
    for (const { name, afterOid } of refUpdates) moveRef(scope, repo, name, target(afterOid));
    return {};
  },
};

const projectMutations: Mutations = {
  addProjectV2ItemById: (scope, { projectId, contentId }: Ids<"projectId" | "contentId">) => {
    const project = byId(scope, "PVT", projectId);
    const issue = conversation(scope, contentId);
    requireRole(scope, repoOf(scope, issue), "write");
    return { item: itemNode(scope, project, addItem(scope, project, issue)) };
  },
  updateProjectV2ItemFieldValue: (
    scope,
    {
      projectId,
      itemId,
      fieldId,
      value,
    }: Ids<"projectId" | "itemId" | "fieldId"> & { value: { singleSelectOptionId?: string } },
  ) => {
    const { project, item } = byId(scope, "PVTI", itemId);
    if (project !== byId(scope, "PVT", projectId))
      throw new Refusal(422, "The item does not exist in the project");
    requireRole(scope, repoOf(scope, found(scope.db.issues.get(item.issue))), "write");
    setOption(scope, project, item, Number(parseNodeId(fieldId).key[1]), value.singleSelectOptionId);
    return { projectV2Item: itemNode(scope, project, item) };
  },
};

const discussionMutations: Mutations = {
  createDiscussion: (
    scope,
    { repositoryId, categoryId, title, body }: Ids<"repositoryId" | "categoryId" | "title" | "body">,
  ) => {
    const repo = byId(scope, "R", repositoryId);
    const category = resolved(
      categoryId,
      CATEGORIES.find((name) => categoryNode(repo.id, name).id === categoryId),
    );
    return { discussion: discussionNode(scope, createDiscussion(scope, repo, category, title, body)) };
  },
  updateDiscussion: (scope, input: { discussionId: string; title?: string; body?: string }) => {
    editDiscussion(scope, byId(scope, "D", input.discussionId), input);
    return { discussion: nodeById(scope, input.discussionId) };
  },
  closeDiscussion: (scope, { discussionId }: Ids<"discussionId">) => {
    closeDiscussion(scope, byId(scope, "D", discussionId));
    return { discussion: nodeById(scope, discussionId) };
  },
  addDiscussionComment: (
    scope,
    { discussionId, body, replyToId }: { discussionId: string; body: string; replyToId?: string },
  ) => {
    const discussion = byId(scope, "D", discussionId);
    const parent = replyToId ? byId(scope, "DC", replyToId).comment : undefined;
    return {
      comment: discussionCommentNode(
        scope,
        discussion,
        addDiscussionComment(scope, discussion, body, parent),
      ),
    };
  },
  updateDiscussionComment: (scope, { commentId, body }: Ids<"commentId" | "body">) => {
    const { discussion, comment } = byId(scope, "DC", commentId);
    editDiscussionComment(scope, discussion, comment, body);
    return { comment: discussionCommentNode(scope, discussion, comment) };
  },
  deleteDiscussionComment: (scope, { id }: Ids<"id">) => {
    const { discussion, comment } = byId(scope, "DC", id);
    deleteDiscussionComment(scope, discussion, comment);
    return { comment: discussionCommentNode(scope, discussion, comment) };
  },
};

const mutations = Object.entries({
  ...issueMutations,
  ...pullMutations,
  ...projectMutations,
  ...discussionMutations,
});

export function mutationRoot(scope: GraphScope): GraphNode {
  return Object.fromEntries(
    mutations.map(([name, mutate]) => [
      name,
      ({ input }: { input: { clientMutationId?: string } }) => ({
        ...mutate(scope, input as never),
        clientMutationId: input.clientMutationId,
      }),
    ]),
  );
}

function relabel(
  scope: GraphScope,
  { labelableId, labelIds }: Labelling,
  change: (issue: Issue, labels: Label[]) => void,
): GraphNode {
  const issue = conversation(scope, labelableId);
  requireRole(scope, repoOf(scope, issue), "triage");
  change(
    issue,
    labelIds.map((id) => byId(scope, "LA", id)),
  );
  return { labelable: () => nodeById(scope, labelableId) };
}

function conversation(scope: GraphScope, id: string): Issue {
  return byId(scope, parseNodeId(id).type === "PR" ? "PR" : "I", id);
}

function changeDraft(scope: GraphScope, id: string, draft: boolean): GraphNode {
  const issue = byId(scope, "PR", id);
  setDraft(scope, issue, draft);
  return { pullRequest: issueNode(scope, issue) };
}

function changeResolved(scope: GraphScope, id: string, isResolved: boolean): GraphNode {
  const { issue, thread } = byId(scope, "PRRT", id);
  setResolved(scope, issue, thread, isResolved);
  return { thread: threadNode(scope, issue, thread) };
}

/** The post behind an id, with the record that holds it marked for saving. */
function reactable(scope: GraphScope, id: string): Post {
  const { type } = parseNodeId(id);
  if (type === "D" || type === "DC") {
    const { discussion, comment } =
      type === "DC" ? byId(scope, type, id) : { discussion: byId(scope, type, id), comment: null };
    scope.db.discussions.set(issueKey(discussion), discussion);
    return comment ?? discussion;
  }
  if (type !== "IC" && type !== "PRRC" && type !== "PRR") return save(scope, conversation(scope, id));
  const held = byId(scope, type, id);
  save(scope, held.issue);
  return "review" in held ? held.review : held.comment;
}
