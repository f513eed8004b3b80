import { accountId, accountType } from "../accounts/users";
import { projectsOf } from "../projects/boards";
import { nodeId } from "../state/node-id";
import { found } from "../state/refusal";
import { slugOf } from "../views/app";
import { listField, type GraphNode } from "./connection";
import type { GraphScope } from "./graph-scope";

/** Unlike REST, GraphQL gives a bot's login without `[bot]`. */
export function accountNode(scope: GraphScope, login: string): GraphNode {
  return {
    __typename: accountType(scope, login),
    id: () => nodeId("U", login),
    databaseId: () => accountId(login),
    login: slugOf(login),
    name: login,
    url: () => `${scope.origin}/${encodeURIComponent(login)}`,
    avatarUrl: () => `${scope.origin}/${encodeURIComponent(login)}.png`,
    projectsV2: listField(
      () => projectsOf(scope, login),
      (project) => scope.parents.project(scope, project),
    ),
    projectV2: ({ number }: { number: number }) =>
      scope.parents.project(
        scope,
        found(
          projectsOf(scope, login).find((project) => project.number === number),
          `Could not resolve to a ProjectV2 with the number ${number}.`,
        ),
      ),
  };
}
