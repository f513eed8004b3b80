import { associationOf } from "../accounts/users";
import { REACTIONS } from "../issues/posts";
import { repoOf } from "../repos/lookup";
import { nodeId } from "../state/node-id";
import type { Edit, Post, Reaction } from "../state/records";
import { accountNode } from "./account";
import { connection, listField, type GraphNode, type Page } from "./connection";
import type { GraphScope } from "./graph-scope";

/** The fields of the Comment and Reactable interfaces. */
export function postFields(scope: GraphScope, owner: { repoId: number }, post: Post): GraphNode {
  const lastEdit = post.edits.at(-1);
  const reactionsOf = (content?: string) =>
    post.reactions.filter((reaction) => !content || REACTIONS[reaction.content] === content);
  return {
    databaseId: post.id,
    fullDatabaseId: String(post.id),
    body: post.body,
    bodyText: post.body,
    createdAt: post.createdAt,
    publishedAt: post.createdAt,
    updatedAt: post.updatedAt,
    lastEditedAt: lastEdit?.at ?? null,
    includesCreatedEdit: lastEdit !== undefined,
    isMinimized: false,
    viewerDidAuthor: post.author === scope.actor,
    author: () => accountNode(scope, post.author),
    editor: () => lastEdit && accountNode(scope, lastEdit.editor),
    authorAssociation: () => associationOf(scope, repoOf(scope, owner), post.author),
    repository: () => scope.parents.repository(scope, repoOf(scope, owner)),
    userContentEdits: listField(
      () => post.edits.toReversed(),
      (edit) => editNode(scope, edit),
    ),
    reactions: (args: Page & { content?: string }) =>
      connection(reactionsOf(args.content), args, (reaction) => reactionNode(scope, reaction)),
    reactionGroups: () =>
      Object.values(REACTIONS).map((content) => {
        const logins = reactionsOf(content).map(({ login }) => login);
        const reactors = listField(
          () => logins,
          (login) => accountNode(scope, login),
        );
        return { content, viewerHasReacted: logins.includes(scope.actor), reactors, users: reactors };
      }),
  };
}

export function reactionNode(scope: GraphScope, { id, login, content, createdAt }: Reaction): GraphNode {
  return {
    id: nodeId("REA", id),
    databaseId: id,
    content: REACTIONS[content],
    createdAt,
    user: () => ({ ...accountNode(scope, login), login }),
  };
}

function editNode(scope: GraphScope, { id, editor, body, at }: Edit): GraphNode {
  return {
    id: nodeId("UCE", id),
    diff: body,
    editedAt: at,
    createdAt: at,
    updatedAt: at,
    deletedAt: null,
    deletedBy: null,
    editor: () => accountNode(scope, editor),
  };
}
