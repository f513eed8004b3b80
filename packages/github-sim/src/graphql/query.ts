import { findLogin } from "../accounts/users";
import type { RateLimiter } from "../http/rate-limits";
import { findRepo, repoOf } from "../repos/lookup";
import { parseNodeId } from "../state/node-id";
import { found } from "../state/refusal";
import { sameName, timestamp } from "../state/scope";
import { accountNode } from "./account";
import { rollupNode } from "./checks";
import { commentNode } from "./comment";
import { objectNode } from "./commit";
import type { GraphNode } from "./connection";
import { discussionCommentNode, discussionNode } from "./discussion";
import type { GraphScope } from "./graph-scope";
import { byId, resolved } from "./ids";
import { issueNode } from "./issue";
import { itemNode, projectNode } from "./project";
import { reviewCommentNode, reviewNode, threadNode } from "./pull";
import { refNode } from "./ref";
import { repositoryNode } from "./repository";

export function queryRoot(scope: GraphScope, limiter: RateLimiter): GraphNode {
  const organization = (login: string) =>
    findLogin(scope, login)
      ? undefined
      : [...scope.db.repos.all(), ...scope.db.projects.all()].find(({ owner }) => sameName(owner, login))
          ?.owner;
  return {
    // Here alone an App's login keeps its `[bot]`.
    viewer: () => ({ ...accountNode(scope, scope.actor), login: scope.actor }),
    repository: ({ owner, name }: { owner: string; name: string }) =>
      repositoryNode(
        scope,
        found(
          findRepo(scope, `${owner}/${name}`),
          `Could not resolve to a Repository with the name '${owner}/${name}'.`,
        ),
      ),
    user: ({ login }: { login: string }) =>
      accountNode(
        scope,
        found(findLogin(scope, login), `Could not resolve to a User with the login of '${login}'.`),
      ),
    organization: ({ login }: { login: string }) =>
      accountNode(
        scope,
        found(organization(login), `Could not resolve to an Organization with the login of '${login}'.`),
      ),
    node: ({ id }: { id: string }) => nodeById(scope, id),
    nodes: ({ ids }: { ids: string[] }) => ids.map((id) => errorAsValue(() => nodeById(scope, id))),
    rateLimit: () => {
      const { reset, ...quota } = limiter.quota(scope.actor, "graphql");
      return { ...quota, cost: 1, resetAt: timestamp(reset * 1000) };
    },
  };
}

export function nodeById(scope: GraphScope, id: string): GraphNode {
  const {
    type,
    key: [first = "", second = ""],
  } = parseNodeId(id);
  const repo = () => repoOf(scope, { repoId: Number(first) });
  switch (type) {
    case "U":
      return accountNode(scope, first);
    case "R":
      return repositoryNode(scope, byId(scope, type, id));
    case "I":
    case "PR":
      return issueNode(scope, byId(scope, type, id));
    case "IC": {
      const { issue, comment } = byId(scope, type, id);
      return commentNode(scope, issue, comment);
    }
    case "PRR": {
      const { issue, review } = byId(scope, type, id);
      return reviewNode(scope, issue, review);
    }
    case "PRRT": {
      const { issue, thread } = byId(scope, type, id);
      return threadNode(scope, issue, thread);
    }
    case "PRRC": {
      const { issue, thread, comment } = byId(scope, type, id);
      return reviewCommentNode(scope, issue, thread, comment);
    }
    case "D":
      return discussionNode(scope, byId(scope, type, id));
    case "DC": {
      const { discussion, comment } = byId(scope, type, id);
      return discussionCommentNode(scope, discussion, comment);
    }
    case "PVT":
      return projectNode(scope, byId(scope, type, id));
    case "PVTI": {
      const { project, item } = byId(scope, type, id);
      return itemNode(scope, project, item);
    }
    case "C":
      return resolved(id, objectNode(scope, repo(), second));
    case "REF":
      return resolved(id, refNode(scope, repo(), second));
    case "SCR":
      return resolved(id, rollupNode(scope, repo(), second));
    default:
      return resolved<GraphNode | null>(id, null);
  }
}

/** An error in a list nulls that entry alone. */
function errorAsValue(find: () => GraphNode): unknown {
  try {
    return find();
  } catch (error) {
    return error;
  }
}
