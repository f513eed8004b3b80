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

/** Empties the outbox into Temporal. A wake-up that fails goes back into the outbox alone, and is then thrown. */
export async function relay(store: Store, client: Client): Promise<void> {
  const failures = new Map<string, unknown>();
  const deliver = async (ids: string[]): Promise<void> => {
    for (let start = 0; start < ids.length; start += AT_ONCE) {
      const batch = ids.slice(start, start + AT_ONCE);
      await Promise.all(
        batch.map((id) => signal(client, id).catch((error: unknown) => failures.set(id, error))),
      );
      // Temporal itself is failing. The rest go first next time, in case it is only these.
      if (batch.length === AT_ONCE && batch.every((id) => failures.has(id))) {
        await store.wake(ids.slice(start + AT_ONCE).map((id) => ({ id })));
        break;
      }
    }
    await store.wake([...failures.keys()].map((id) => ({ id })));
  };
  while ((await store.relay(deliver)) > 0) {
    for (const [id, cause] of failures) {
      const reason = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
      throw new Error(`Temporal did not take the wake-up of ${id}: ${String(reason)}`, { cause });
    }
  }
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
