import type { Issue, Project, Repo } from "../state/records";
import type { Scope } from "../state/scope";
import type { GraphNode } from "./connection";

/**
 * GitHub's graph has circles: a repository has issues, and an issue names its repository. A field that points back
 * to such a parent makes its node through `parents`, so that the files import each other one way only.
 */
export interface GraphScope extends Scope {
  parents: {
    repository(scope: GraphScope, repo: Repo): GraphNode;
    issue(scope: GraphScope, issue: Issue): GraphNode;
    project(scope: GraphScope, project: Project): GraphNode;
  };
}
