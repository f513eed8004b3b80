import { repoId } from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";
import type { Client } from "@temporalio/client";
import { TASK_QUEUE } from "./workflows/names";

const AT_ONCE = 10;

function signal(client: Client, id: string): Promise<unknown> {
  const isRepo = id.startsWith("repo:");
  return client.workflow.signalWithStart(isRepo ? "repoWorkflow" : "itemWorkflow", {
    workflowId: id,
    taskQueue: TASK_QUEUE,
    args: [isRepo ? id.slice("repo:".length) : id],
    signal: "wake",
    signalArgs: [],
  });
}

/** Empties the outbox into Temporal. */
export async function relay(store: Store, client: Client): Promise<void> {
  const deliver = async (ids: string[]): Promise<void> => {
    for (let start = 0; start < ids.length; start += AT_ONCE) {
      await Promise.all(ids.slice(start, start + AT_ONCE).map((id) => signal(client, id)));
    }
  };
  while ((await store.relay(deliver)) > 0);
}

/** Wakes each repository and unfinished item that has no workflow. So Temporal's state can be erased, and all goes on. */
export async function revive(store: Store, client: Client): Promise<void> {
  const wanted = new Set([
    ...(await store.repos()).map(({ name }) => repoId(name)),
    ...(await store.unfinishedItems()).map(({ id }) => id),
  ]);
  for await (const { workflowId } of client.workflow.list({
    query: `ExecutionStatus = "Running" AND TaskQueue = "${TASK_QUEUE}"`,
  })) {
    wanted.delete(workflowId);
  }
  await store.wake([...wanted].map((id) => ({ id })));
}
