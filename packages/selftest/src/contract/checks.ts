import { Refused } from "@checkweigh/engine";
import { expectFailure, expectLike, present } from "../expect";
import { headOf, openPull, seesPull, type Case, type Given } from "../given";

const PENDING = { name: "deploy", status: "pending", actions: null };
const MEGABYTE = 2 ** 20;

async function failJob(given: Given, log: string) {
  await given.addFlakyJob(log);
  await given.reportPendingStatus((await openPull(given)).headSha, PENDING.name);
  const { checks } = await seesPull(given, { checks: [{ status: "failed" }, PENDING] });
  // A forge may put the workflow's name before the job's.
  expectLike(checks?.[0]?.name.split(" / ").at(-1), "test");
  return { id: checks?.[0]?.id, ...present(checks?.[0]?.actions, "job behind the check") };
}

export const CHECK_CASES: Case[] = [
  {
    name: "reads a commit status",
    needs: ["statuses"],
    async run(given: Given): Promise<void> {
      await given.reportPendingStatus((await openPull(given)).headSha, PENDING.name);
      await seesPull(given, { checks: [PENDING] });
    },
  },
  {
    name: "reads jobs, and the last megabyte of a job's log",
    needs: ["jobs", "statuses"],
    async run(given: Given): Promise<void> {
      const { jobId } = await failJob(given, `${"x".repeat(MEGABYTE)}\nBoom`);
      const tail = present(await given.repo.readJobLog(jobId), "log");
      expectLike({ length: tail.length, hasEnd: tail.includes("Boom") }, { length: MEGABYTE, hasEnd: true });
      expectLike(await given.repo.readJobLog("999999"), null);
    },
  },
  {
    name: "runs a failed job again, and shows only its latest attempt",
    needs: ["rerun", "jobs", "statuses"],
    async run(given: Given): Promise<void> {
      const { id, runId } = await failJob(given, "Boom");
      await given.repo.rerunFailedJobs(runId);
      const { checks } = await seesPull(given, { checks: [{ name: "test", status: "passed" }, PENDING] });
      expectLike({ hasNewId: checks?.[0]?.id !== id }, { hasNewId: true });
    },
  },
  {
    name: "queues only the commit that was named, and leaves the queue",
    needs: ["queue"],
    async run(given: Given): Promise<void> {
      const { repo } = given;
      await given.requireQueue();
      const { headSha, nodeId } = await openPull(given);
      const other = await headOf(given, given.defaultBranch);
      await expectFailure("Queueing another commit", repo.enqueue(nodeId, other), Refused);
      await repo.enqueue(nodeId, headSha);
      await seesPull(given, { isQueued: true });
      await repo.dequeue(nodeId);
      await repo.dequeue(nodeId);
      await seesPull(given, { isQueued: false, timeline: [{ kind: "dequeued" }] });
    },
  },
];
