import {
  createLoop,
  readSettings,
  Refused,
  Unavailable,
  type Engine,
  type Loop,
  type OperationsStore,
  type Workspace,
} from "@checkweigh/engine";
import { partly } from "../ports/partial";
import { memoryWorkspace, type Disk } from "../ports/workspace";
import { scriptedRunners, type Memory } from "./agents";
import { gitHubOf, intercept, storeOf } from "./network";
import { poison, Poisoned, POISONED, POISONED_ITEM } from "./poison";
import { Process } from "./process";
import { keepProving } from "./proving";
import type { World } from "./world";

const SETTINGS = readSettings({
  DATABASE_URL: "unused",
  TEMPORAL_ADDRESS: "unused",
  CHECKWEIGH_DATA: "unused",
  CHECKWEIGH_URL: "https://checkweigh.example",
  CHECKWEIGH_SECRET: "unused".repeat(6),
  CHECKWEIGH_PACING: "false",
  GITHUB_TOKEN: "unused",
});

const APP = { kind: "app", id: "1", privateKey: "unused" } as const;

export interface Worker {
  process: Process;
  loop: Loop;
}

/** Anything but an outage or a refusal is a bug, also where the engine turns it into a wait. */
export function reportError(world: World, error: unknown): void {
  if (error instanceof Unavailable || error instanceof Refused || error instanceof Poisoned) return;
  world.fail("error", error instanceof Error ? `${error.name}: ${error.message}` : String(error));
  world.log(() => (error instanceof Error ? (error.stack ?? "") : ""));
}

export function engineOf(
  world: World,
  process: Process,
  disk: Disk = new Map(),
): Engine & { store: OperationsStore } {
  const github = gitHubOf(world, process);
  const workspace = intercept(
    memoryWorkspace(world.hub.commits, disk, github),
    async (method, call, [first]) => {
      // Runs can share a context, so a checkout is known by its name.
      const { context } = world.time;
      const isPoisoned =
        method === "checkout"
          ? first === `issue-${POISONED}`
          : context?.item === POISONED_ITEM && !context.abort;
      await process.sleep(world.random.between(5, 100));
      if (isPoisoned) await poison(world, process, "git");
      return call();
    },
  );
  return {
    store: storeOf(world, process),
    forge: { capabilities: world.setup.capabilities, repo: () => github },
    workspace: partly<Workspace>("Workspace", { repo: () => workspace }),
    clock: { now: () => world.time.now(), sleep: (ms) => process.sleep(ms) },
    ids: { next: () => world.nextId() },
    settings: {
      ...SETTINGS,
      CHECKWEIGH_LAG_SECONDS: world.setup.lagMs / 1000,
      ...(world.setup.credential === "app" && { credential: APP }),
    },
    onFault: (error) => reportError(world, error),
  };
}

/** A new process, with an empty disk. */
export function startWorker(world: World, name: string, memory: Memory): Worker {
  const process = new Process(world, name);
  const disk: Disk = new Map();
  const [engine, runners] = [engineOf(world, process, disk), scriptedRunners(world, process, disk, memory)];
  if (world.setup.proof !== "off") keepProving(world, process, engine, runners);
  return { process, loop: createLoop(engine, runners) };
}
