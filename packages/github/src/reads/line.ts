import type { CheckedCommit } from "@checkweigh/domain";
import { z } from "zod";
import { nodesOf } from "../graphql/client";
import { listOf, RollupNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import { readBaseChecks } from "./checks";
import type { Source } from "./source";

const Oid = z.object({ oid: z.string() });
const Checked = Oid.extend({ parents: listOf(Oid), statusCheckRollup: RollupNode });
const WithLine = z.object({ ref: z.object({ target: Oid.extend({ history: listOf(Checked) }) }).nullable() });

/** GitHub's history also lists the commits that a merge brought in, so the first parents are picked out of it. */
export async function readLine({ graph }: Source, branch: string): Promise<CheckedCommit[]> {
  const { ref } = (await graph.query(queries.line, WithLine, { ref: `refs/heads/${branch}` })).repository;
  if (!ref) return [];
  const commits = new Map(nodesOf(ref.target.history).map((commit) => [commit.oid, commit]));
  const line: CheckedCommit[] = [];
  let commit = commits.get(ref.target.oid);
  while (commit) {
    line.push({ sha: commit.oid, checks: await readBaseChecks(graph, commit.statusCheckRollup, branch) });
    commit = commits.get(nodesOf(commit.parents)[0]?.oid ?? "");
  }
  return line;
}
