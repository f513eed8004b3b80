import { SECOND } from "@checkweigh/domain";
import {
  Refused,
  Unavailable,
  type GitHubReads,
  type GitHubWrites,
  type Queries,
  type Store,
} from "@checkweigh/engine";
import { memoryGitHub, type Write } from "../ports/github/github";
import type { Version } from "../ports/github/hub";
import type { Process } from "./process";
import type { SentWrite, World } from "./world";

const STORE_WRITES = ["append", "putBlob", "wake", "savePollCursor"];

/** Passes every call of the port through `around`. */
export function intercept<Port extends object>(
  port: Port,
  around: (method: string, call: () => Promise<unknown>) => Promise<unknown>,
): Port {
  return new Proxy(port, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => around(String(key), () => member(...args));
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

/** The store as one process reaches it. */
export function storeOf(world: World, process: Process): Store & Queries {
  return intercept(world.store, async (method, call) => {
    await process.sleep(world.random.between(0, 8));
    if (world.strikes("databaseError")) throw new Unavailable("The database is restarting.");
    if (!STORE_WRITES.includes(method)) return call();
    const result = await perilously(world, process, 1, call);
    if (world.strikes("databaseError")) throw new Unavailable("The connection broke after the commit.");
    return result;
  });
}

/** GitHub as one process reaches it. */
export function gitHubOf(world: World, process: Process): GitHubReads & GitHubWrites {
  const { hub, time, random, setup } = world;

  function view(): Version {
    // The window is counted from before a write is sent, so its trip there is part of it.
    if (world.strikes("lag")) return hub.asOf(time.ms - random.between(0, setup.lagMs - SECOND));
    if (world.strikes("longLag")) return hub.asOf(time.ms - random.between(0, 3 * setup.lagMs));
    return hub.latest;
  }

  function land(write: SentWrite): unknown {
    world.emit("arriving", write);
    world.log(() => `${process.name} → GitHub ${write.method} ${JSON.stringify(write.args).slice(0, 160)}`);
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
      world.emit("dropped", write);
      return result;
    }
    if (world.strikes("lateWrite")) {
      landLate(write);
      throw new Unavailable("GitHub did not answer in time.");
    }
    const result = land(write);
    if (world.strikes("lostReply")) throw new Unavailable("GitHub answered 502.");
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

  return intercept(memoryGitHub(hub, view, send), async (_, call) => {
    await process.sleep(random.between(10, 150));
    if (world.strikes("rateLimit")) world.rateLimitedUntil = time.ms + random.between(SECOND, 90 * SECOND);
    if (time.ms < world.rateLimitedUntil)
      throw new Unavailable("GitHub's rate limit is used up.", time.now(world.rateLimitedUntil - time.ms));
    if (world.strikes("serverError")) throw new Unavailable("GitHub answered 503.");
    const result = await call();
    await process.sleep(random.between(10, 150));
    return result;
  });
}
