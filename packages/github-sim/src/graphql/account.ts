import { accountId, accountType } from "../accounts/users";
import { projectsOf } from "../projects/boards";
import { nodeId } from "../state/node-id";
import { found } from "../state/refusal";
import type { Scope } from "../state/scope";
import { slugOf } from "../views/app";
import { listField, type GraphNode } from "./connection";
import { projectNode } from "./project";

/** Unlike REST, GraphQL gives a bot's login without `[bot]`. */
export function accountNode(scope: Scope, login: string): GraphNode {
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
      (project) => projectNode(scope, project),
    ),
    projectV2: ({ number }: { number: number }) =>
      projectNode(
        scope,
        found(
          projectsOf(scope, login).find((project) => project.number === number),
          `Could not resolve to a ProjectV2 with the number ${number}.`,
        ),
      ),
  };
}
