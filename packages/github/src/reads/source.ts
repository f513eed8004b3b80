import { GraphClient } from "../graphql/client";
import type { RepoClient } from "../http/repo-client";
import { CheckHistory } from "./check-history";
import { permissionReader } from "./people";
import { recently } from "./recent";
import { readRuleSources, type RuleSources } from "./rules";

/** What one repository's reads and writes go through. */
export interface Source {
  rest: RepoClient;
  graph: GraphClient;
  checkHistory: CheckHistory;
  canWrite(login: string): Promise<boolean>;
  ruleSources(branch: string): Promise<RuleSources>;
}

export function createSource(rest: RepoClient): Source {
  const graph = new GraphClient(rest);
  return {
    rest,
    graph,
    checkHistory: new CheckHistory(graph),
    canWrite: recently(permissionReader(rest)),
    ruleSources: recently((branch) => readRuleSources(rest, branch)),
  };
}
