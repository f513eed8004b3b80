import { GraphClient } from "../graphql/client";
import type { PullNode } from "../graphql/nodes";
import type { RepoClient } from "../http/repo-client";
import { CheckHistory } from "./check-history";
import { mergeabilityNudger } from "./mergeability";
import { countOtherWriters, permissionReader } from "./people";
import { recently } from "./recent";
import { readRuleSources, type RuleSources } from "./rules";

/** What one repository's reads and writes go through. */
export interface Source {
  rest: RepoClient;
  graph: GraphClient;
  checkHistory: CheckHistory;
  canWrite(login: string): Promise<boolean>;
  ruleSources(branch: string): Promise<RuleSources>;
  /** How many people may push, the viewer aside. */
  otherWriters(): Promise<number | undefined>;
  nudgeMergeability(pull: PullNode): Promise<void>;
}

export function createSource(rest: RepoClient): Source {
  const graph = new GraphClient(rest);
  const otherWriters = recently(() => countOtherWriters(rest));
  return {
    rest,
    graph,
    checkHistory: new CheckHistory(graph),
    canWrite: recently(permissionReader(rest)),
    ruleSources: recently((branch) => readRuleSources(rest, branch)),
    otherWriters: () => otherWriters(""),
    nudgeMergeability: mergeabilityNudger(rest),
  };
}
