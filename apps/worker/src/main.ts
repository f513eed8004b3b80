import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { MINUTE, SECOND } from "@checkweigh/domain";
import {
  advertise,
  collect,
  createLoop,
  diskSymptom,
  enrol,
  joinActivities,
  noteFailure,
  noteRecovery,
  notifyPeople,
  Prover,
  readSettings,
  recoverRuns,
  reportDisk,
  sendDigest,
  withAlarm,
  type DiskTrouble,
  type Notifier,
} from "@checkweigh/engine";
import { createSyntax } from "@checkweigh/syntax";
import { guardDisk } from "@checkweigh/workspace";
import { Client } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { pino } from "pino";
import { createActivities } from "./activities";
import { countSecondsAwake } from "./awake";
import { startChore, type Chore } from "./chore";
import { connectionOptions } from "./connection";
import { createNotifier } from "./notifier";
import { serveHealth } from "./health";
import { relay, revive } from "./relay";
import { RunQueues } from "./run-queues";
import { RunsInProgress } from "./runs-in-progress";
import { watchForStalls } from "./stall";
import { wire } from "./wiring";
import { processQueue, TASK_QUEUE } from "./workflows/names";

// By default V8 lets the heap grow to four times what is live.
setFlagsFromString("--heap-growing-percent=50");

const SHUTDOWN_MS = 8 * SECOND;

const log = pino({ name: "worker" });
const settings = readSettings(process.env);
const engine = wire(settings, (err, stream) => log.warn({ err, stream }, "fault"));
const { store, runners } = engine;
await engine.claimForge();

Runtime.install({
  logger: new DefaultLogger("WARN", ({ message, meta }) => {
    // A runner's queue has no workflows by design.
    if (!message.startsWith("No workflows registered")) log.warn({ err: meta?.error as unknown }, message);
  }),
});
const connection = await NativeConnection.connect(connectionOptions(settings));
const namespace = settings.TEMPORAL_NAMESPACE;
const client = new Client({ connection, namespace });

await runners.reapOrphans();
await enrol(engine, { repos: settings.CHECKWEIGH_REPOS, agents: settings.CHECKWEIGH_AGENTS });
// Only now that an earlier worker's agents are ended do their files stand still.
await recoverRuns(engine);

const loop = createLoop(engine, runners);
const runs = new RunsInProgress(loop);
const ownQueue = processQueue(engine.ids.next());
const { run, rejoin, ...activities } = createActivities({
  loop,
  joined: joinActivities(loop, engine.clock),
  runs,
  ownQueue,
  pollMs: settings.CHECKWEIGH_POLL_SECONDS * SECOND,
  prepare: engine.refreshSettings,
});
// A cancellation reaches an activity in the answer to a heartbeat, so those are not held back for long.
const shared = {
  connection,
  namespace,
  maxHeartbeatThrottleInterval: "1s",
  shutdownForceTime: SHUTDOWN_MS,
} as const;
const worker = await Worker.create({
  ...shared,
  taskQueue: TASK_QUEUE,
  activities,
  workflowBundle: { codePath: fileURLToPath(new URL("workflows.js", import.meta.url)) },
  // How long a workflow is kept for a worker that has died.
  stickyQueueScheduleToStartTimeout: "2s",
});
const rejoiner = await Worker.create({
  ...shared,
  taskQueue: ownQueue,
  activities: { rejoin },
  // Each poll that a frozen worker leaves open takes one task, and so puts off giving up on its run.
  maxConcurrentActivityTaskPolls: 1,
});
const runQueues = new RunQueues({ ...shared, activities: { run } });

const warn = (err: unknown): void => log.warn({ err }, "a chore failed and will be tried again");
/** `name` finishes the sentence "The worker cannot …". */
const chore = (name: string, everyMs: number, job: () => Promise<unknown>): Chore =>
  startChore(withAlarm(engine, name, job), everyMs, warn);
const outbox = chore("wake items", 2 * SECOND, () => relay(store, client));

const dropped: Error[] = [];
const deliver = createNotifier(settings, (err) => dropped.push(err));
// A dropped notification is not tried again, so its alarm is raised at once and stands until one is taken.
const notifier: Notifier = async (notification) => {
  await deliver(notification);
  const source = { about: "chore", name: "get its notifications accepted" } as const;
  const [err] = dropped.splice(0);
  if (!err) return noteRecovery(engine, source);
  log.warn({ err }, "a notification was dropped");
  await noteFailure(engine, source, err, 0);
};
const workerId = `${hostname()}:${process.pid}`;
const sayAlive = async (): Promise<void> =>
  runQueues.follow(await advertise(engine, workerId, runners.installed()));
// Before "worker ready", or a dashboard opened at once would warn that no worker runs.
await sayAlive().catch(warn);
let disk: DiskTrouble | null = null;
const watchDisk = async (): Promise<void> => {
  disk = await guardDisk(settings.CHECKWEIGH_DATA);
  await reportDisk(engine, hostname(), disk);
};
const stalls = watchForStalls(countSecondsAwake(), (ms) =>
  log.warn({ ms }, "the worker's thread was blocked"),
);
const prover = new Prover(engine, {
  runners,
  syntax: createSyntax(),
  worker: workerId,
  mostAtOnce: settings.CHECKWEIGH_MAX_PROOFS,
});
const rebuilding: Chore = chore("bring its lists up to date", 10 * MINUTE, async () => {
  if (await store.rebuildOutdated()) rebuilding.nudge();
});
const chores = [
  outbox,
  rebuilding,
  chore("write to its data folder", 5 * SECOND, watchDisk),
  chore("take runs", 10 * SECOND, sayAlive),
  chore("run proofs", 2 * SECOND, () => prover.look()),
  chore("send notifications", 2 * SECOND, () => notifyPeople(engine, notifier)),
  chore("send the digest", settings.CHECKWEIGH_DIGEST_MINUTES * MINUTE, () => sendDigest(engine, notifier)),
  chore("look for lost workflows", 10 * SECOND, () => revive(store, client)),
  chore("clear old workspaces and transcripts", 10 * MINUTE, () => collect(engine)),
];
const stopListening = store.listen("outbox", outbox.nudge);

if (settings.CHECKWEIGH_HEALTH_PORT) {
  await serveHealth(
    settings.CHECKWEIGH_HEALTH_PORT,
    {
      Postgres: () => store.latestCursor(),
      Temporal: () => client.workflowService.describeNamespace({ namespace }),
    },
    () => [...stalls(), ...(disk ? [diskSymptom(disk.level)] : [])],
  );
}

log.info("worker ready");
// The runtime shuts the workers down on SIGINT and SIGTERM. If one fails, the process ends and is started again.
await Promise.all([worker.run(), rejoiner.run()]);
stopListening();
await Promise.all(chores.map((one) => one.stop()));
await Promise.all([
  runQueues.stop(),
  Promise.race([Promise.all([runs.stop(), prover.stop()]), sleep(SHUTDOWN_MS)]),
]);
await store.close();
process.exit(0);
