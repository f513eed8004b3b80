import type { Blocker, IssueOutline } from "@checkweigh/domain";
import { z } from "zod";
import { nodesOf, type GraphClient } from "../graphql/client";
import { BlockedNode, listOf, OutlineNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import * as select from "../graphql/selections";

const BATCH = 100;

const RecentIssues = z.object({ nameWithOwner: z.string(), issues: listOf(OutlineNode) });

export async function toOutline(graph: GraphClient, node: OutlineNode, repo: string): Promise<IssueOutline> {
  const labels = node.labels ? await graph.all(node.id, select.labels, node.labels) : [];
  return {
    number: node.number,
    nodeId: node.id,
    databaseId: String(node.fullDatabaseId),
    title: node.title,
    body: node.body ?? "",
    state: stateOf(node),
    notPlanned: node.state === "CLOSED" && ["NOT_PLANNED", "DUPLICATE"].includes(node.stateReason ?? ""),
    byViewer: node.viewerDidAuthor,
    labels: labels.map(({ name }) => name),
    blockedBy: toBlockers(node, repo),
  };
}

export async function recentIssues(graph: GraphClient): Promise<IssueOutline[]> {
  const { issues, nameWithOwner } = (await graph.query(queries.recentIssues, RecentIssues)).repository;
  return Promise.all(nodesOf(issues).map((node) => toOutline(graph, node, nameWithOwner)));
}

/** An issue that is gone has no blockers. */
export async function readBlockers(
  graph: GraphClient,
  numbers: number[],
): Promise<Record<number, Blocker[]>> {
  const blockers: Record<number, Blocker[]> = {};
  for (let start = 0; start < numbers.length; start += BATCH) {
    const batch = numbers.slice(start, start + BATCH);
    const issues = z.object(
      Object.fromEntries(batch.map((number) => [`n${number}`, BlockedNode.nullable()])),
    );
    const shape = z.object({ nameWithOwner: z.string() }).and(issues);
    const { repository } = await graph.query((lacking) => queries.blockers(lacking, batch), shape);
    for (const number of batch) {
      blockers[number] = toBlockers(repository[`n${number}`] ?? {}, repository.nameWithOwner);
    }
  }
  return blockers;
}

function toBlockers({ blockedBy }: BlockedNode, repo: string): Blocker[] {
  return nodesOf(blockedBy).map((blocker) => ({
    repo: blocker.repository.nameWithOwner === repo ? null : blocker.repository.nameWithOwner,
    number: blocker.number,
    state: stateOf(blocker),
  }));
}

function stateOf({ state }: { state: string }): "open" | "closed" {
  return state === "OPEN" ? "open" : "closed";
}
