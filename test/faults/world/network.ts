import { SECOND } from "@checkweigh/domain";
import { Refused, Unavailable, type ForgeRepo, type OperationsStore, type Store } from "@checkweigh/engine";
import { memoryGitHub, type Write } from "../ports/github/github";
import type { Version } from "../ports/github/hub";
import { poison, POISONED } from "./poison";
import type { Process } from "./process";
import type { SentWrite, World } from "./world";

const STORE_WRITES = ["append", "putBlob", "wake", "putOffWake", "savePollCursor"];

/** Passes every call of the port through `around`. */
export function intercept<Port extends object>(
  port: Port,
  around: (method: string, call: () => Promise<unknown>, args: unknown[]) => Promise<unknown>,
): Port {
  return new Proxy(port, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => around(String(key), () => member(...args), args);
    },
  });
}

async function perilously(
  world: World,
  process: Process,
  boost: number,
  write: () => Promise<unknown>,
): Promise<unknown> {
  if (world.strikes("crashBeforeWrite", boost)) return process.crash();
  if (world.strikes("pausedWorker", boost / 2)) await process.pause();
  const result = await write();
  if (world.strikes("crashAfterWrite", boost)) return process.crash();
  if (world.strikes("pausedWorker", boost / 2)) await process.pause();
  return result;
}

function outage(world: World, message: string, forMs = 0): Unavailable {
  world.hindrances.outage(world.time.ms + forMs);
  return new Unavailable(message, forMs > 0 ? world.time.now(forMs) : null);
}

/** The store as one process reaches it. */
export function storeOf(world: World, process: Process): Store & OperationsStore {
  return intercept(world.store, async (method, call) => {
    await process.sleep(world.random.between(0, 8));
    if (world.strikes("databaseError")) throw outage(world, "The database is restarting.");
    if (!STORE_WRITES.includes(method)) return call();
    const result = await perilously(world, process, 1, call);
    if (world.strikes("databaseError")) throw outage(world, "The connection broke after the commit.");
    return result;
  });
}

/** GitHub as one process reaches it. */
export function gitHubOf(world: World, process: Process): ForgeRepo {
  const { hub, time, random, setup } = world;

  function laggingBy(ms: number): Version {
    world.hindrances.add({ kind: "lag", fromMs: time.ms - ms, toMs: time.ms });
    return hub.asOf(time.ms - ms);
  }

  function view(): Version {
    // The window is counted from before a write is sent, so its trip there is part of it.
    if (world.strikes("lag")) return laggingBy(random.between(0, setup.lagMs - SECOND));
    if (world.strikes("longLag")) return laggingBy(random.between(0, 3 * setup.lagMs));
    return hub.latest;
  }

  function land(write: SentWrite): unknown {
    world.emit("arriving", write);
    world.log(() => `${process.name} → GitHub ${write.method} ${JSON.stringify(write.args).slice(0, 160)}`);
    const pull = write.method === "merge" && hub.site.pulls[write.args[0] as number];
    if (pull) {
      // It throws if GitHub would refuse the merge.
      hub.tryOut(world.viewer, write.edit);
      world.emit("merging", { pull, command: write.command, by: "checkweigh" });
    }
    const result = hub.write(world.viewer, write.edit);
    world.emit("landed", write);
    return result;
  }

  function landLate(write: SentWrite): void {
    time.after(random.between(SECOND, 3 * setup.lagMs), () => {
      try {
        land({ ...write, isStraggler: true });
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
      }
    });
  }

  async function deliver(write: SentWrite): Promise<unknown> {
    if (world.strikes("droppedWrite")) {
      const { result } = hub.tryOut(world.viewer, write.edit);
      world.hindrances.outage(time.ms);
      world.emit("dropped", write);
      return result;
    }
    if (world.strikes("lateWrite")) {
      landLate(write);
      throw outage(world, "GitHub did not answer in time.");
    }
    const result = land(write);
    if (world.strikes("lostReply")) throw outage(world, "GitHub answered 502.");
    return result;
  }

  function send(write: Write): Promise<unknown> {
    const attempt = time.context;
    return perilously(world, process, 4, () =>
      deliver({
        ...write,
        attempt,
        command: attempt?.command ?? null,
        isStraggler: attempt?.isTimedOut ?? false,
      }),
    );
  }

  return intercept(memoryGitHub(hub, view, send), async (method, call, args) => {
    world.emit("calling", { method, args });
    await process.sleep(random.between(10, 150));
    if (world.strikes("rateLimit")) world.rateLimitedUntil = time.ms + random.between(SECOND, 90 * SECOND);
    if (time.ms < world.rateLimitedUntil)
      throw outage(world, "GitHub's rate limit is used up.", world.rateLimitedUntil - time.ms);
    if (world.strikes("serverError")) throw outage(world, "GitHub answered 503.");
    if (method === "readIssue" && args[0] === POISONED) await poison(world, process, "reads");
    const result = await call();
    await process.sleep(random.between(10, 150));
    return result;
  });
}
