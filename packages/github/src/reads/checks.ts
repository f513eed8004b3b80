import type { Check } from "@checkweigh/domain";
import type { GraphClient } from "../graphql/client";
import type { CheckRunNode, RollupNode, StatusNode } from "../graphql/nodes";
import * as select from "../graphql/selections";

const RUN_ENDS: Record<string, Check["status"]> = {
  SUCCESS: "passed",
  NEUTRAL: "passed",
  SKIPPED: "skipped",
};
const STATUS_STATES: Record<string, Check["status"]> = {
  SUCCESS: "passed",
  PENDING: "pending",
  EXPECTED: "pending",
};

export async function readChecks(graph: GraphClient, rollup: RollupNode): Promise<Check[]> {
  return rollup ? latestChecks(await graph.all(rollup.id, select.checks, rollup.contexts)) : [];
}

/** Jobs of one name in two workflows are two checks: neither may hide the other's failure. */
export function latestChecks(nodes: (CheckRunNode | StatusNode)[]): Check[] {
  const latest = new Map<string, { order: number; check: Check }>();
  for (const node of nodes) {
    const [key, order, check] =
      node.__typename === "CheckRun"
        ? [
            `run ${node.checkSuite.workflowRun?.workflow.name}\n${node.name}`,
            node.databaseId ?? 0,
            ofRun(node),
          ]
        : [`status ${node.context}`, Date.parse(node.createdAt), ofStatus(node)];
    if (order >= (latest.get(key)?.order ?? 0)) latest.set(key, { order, check });
  }
  return [...latest.values()].map(({ check }) => check);
}

function ofRun(run: CheckRunNode): Check {
  const runId = run.checkSuite.workflowRun?.databaseId;
  return {
    id: run.id,
    name: run.name,
    source: "run",
    status: run.status === "COMPLETED" ? (RUN_ENDS[run.conclusion ?? ""] ?? "failed") : "pending",
    startedAt: run.startedAt,
    url: run.detailsUrl,
    summary: [run.title, run.summary].filter(Boolean).join("\n"),
    // An Actions job has its check run's id.
    actions: runId && run.databaseId ? { runId: String(runId), jobId: String(run.databaseId) } : null,
  };
}

function ofStatus(status: StatusNode): Check {
  return {
    id: status.id,
    name: status.context,
    source: "status",
    status: STATUS_STATES[status.state] ?? "failed",
    startedAt: status.createdAt,
    url: status.targetUrl,
    summary: status.description ?? "",
    actions: null,
  };
}
