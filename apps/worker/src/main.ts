import { hostname } from "node:os";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { MINUTE, SECOND } from "@checkweigh/domain";
import {
  advertise,
  collect,
  createLoop,
  enrol,
  notifyPeople,
  readSettings,
  sendDigest,
} from "@checkweigh/engine";
import { Client } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { pino } from "pino";
import { createActivities } from "./activities";
import { startChore } from "./chore";
import { connectionOptions } from "./connection";
import { createNotifier } from "./notifier";
import { serveHealth } from "./health";
import { relay, revive } from "./relay";
import { RunQueues } from "./run-queues";
import { wire } from "./wiring";
import { TASK_QUEUE } from "./workflows/names";

// By default V8 lets the heap grow to four times what is live.
setFlagsFromString("--heap-growing-percent=50");

const log = pino({ name: "worker" });
const settings = readSettings(process.env);
const engine = wire(settings, (err, stream) => log.warn({ err, stream }, "fault"));
const { store, runners } = engine;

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

const { run, ...activities } = createActivities(
  createLoop(engine, runners),
  settings.CHECKWEIGH_POLL_SECONDS * SECOND,
  engine.refreshSettings,
);
// A cancellation reaches an activity in the answer to a heartbeat, so those are not held back for long.
const shared = {
  connection,
  namespace,
  maxHeartbeatThrottleInterval: "1s",
  shutdownForceTime: "8s",
} as const;
const worker = await Worker.create({
  ...shared,
  taskQueue: TASK_QUEUE,
  activities,
  workflowBundle: { codePath: fileURLToPath(new URL("workflows.js", import.meta.url)) },
  // How long a workflow is kept for a worker that has died.
  stickyQueueScheduleToStartTimeout: "2s",
});
const runQueues = new RunQueues({ ...shared, activities: { run } });

const warn = (err: unknown): void => log.warn({ err }, "a chore failed and will be tried again");
const outbox = startChore(() => relay(store, client), 2 * SECOND, warn);
const notifier = createNotifier(settings, (err) => log.warn({ err }, "a notification was dropped"));
const sayAlive = async (): Promise<void> =>
  runQueues.follow(await advertise(engine, `${hostname()}:${process.pid}`, runners.installed()));
// Before "worker ready", or a dashboard opened at once would warn that no worker runs.
await sayAlive().catch(warn);
const chores = [
  outbox,
  startChore(sayAlive, 10 * SECOND, warn),
  startChore(() => notifyPeople(engine, notifier), 2 * SECOND, warn),
  startChore(() => sendDigest(engine, notifier), settings.CHECKWEIGH_DIGEST_MINUTES * MINUTE, warn),
  startChore(() => revive(store, client), 10 * SECOND, warn),
  startChore(() => collect(engine), 10 * MINUTE, warn),
];
const stopListening = store.listen("outbox", outbox.nudge);

if (settings.CHECKWEIGH_HEALTH_PORT) {
  await serveHealth(settings.CHECKWEIGH_HEALTH_PORT, {
    Postgres: () => store.latestCursor(),
    Temporal: () => client.workflowService.describeNamespace({ namespace }),
  });
}

log.info("worker ready");
// The runtime shuts the workers down on SIGINT and SIGTERM. If one fails, the process ends and is started again.
await worker.run();
stopListening();
await Promise.all(chores.map((chore) => chore.stop()));
await runQueues.stop();
await store.close();
process.exit(0);
