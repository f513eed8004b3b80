import {
  ALARMS,
  findRepo,
  isActive,
  itemStream,
  kindOf,
  openRuns,
  repoId,
  repoStream,
  type Refusal,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { Refused } from "../ports/failures";
import type { OperationsStore } from "../ports/operations-store";
import { endWork, untilWritesEnd } from "../repo/disconnected";
import type { PersonActor } from "./person";

/** What disconnecting a repository ends, leaves behind and deletes. */
export interface OpenWork {
  repo: string;
  items: number;
  runs: number;
  inboxEntries: number;
  /** Left open on the forge. */
  pulls: number[];
  /** Those of them that Checkweigh put in a merge queue, where they stay. */
  queuedPulls: number[];
  secrets: string[];
}

export interface Disconnecting {
  /** What `disconnect` would find now. Writes nothing. */
  openWork(repo: string): Promise<OpenWork>;
  /** Takes the admin role. It never calls the forge, where the repository may be gone, and is safe to repeat. */
  disconnect(actor: PersonActor, repo: string): Promise<OpenWork | Refusal>;
}

export function disconnecting(engine: Engine & { store: OperationsStore }): Disconnecting {
  const { store } = engine;

  async function knownName(given: string): Promise<string> {
    const known = findRepo(await store.repos("all"), given);
    if (!known) throw new Refused(`${given} is not connected to this server.`);
    return known.name;
  }

  async function survey(repo: string): Promise<{ work: OpenWork; items: string[] }> {
    const rows = await store.unfinishedItems({ repo });
    const entries = (await store.inbox()).filter((entry) => entry.repo === repo);
    const loaded = await Promise.allSettled(rows.map(({ id }) => store.load(itemStream, id)));
    const states = loaded.flatMap((one) => (one.status === "fulfilled" ? one.value.state : []));
    const active = states.filter(isActive);
    const pullsOf = (some: typeof states): number[] =>
      some.flatMap((state) => kindOf(state.key).summarise(state).pull ?? []).sort((a, b) => a - b);
    const work = {
      repo,
      items: active.length,
      runs: active.flatMap(({ step }) => openRuns(step)).length,
      inboxEntries: entries.length,
      pulls: pullsOf(active),
      queuedPulls: pullsOf(states.filter((state) => kindOf(state.key).holdsQueuePlace?.(state))),
      secrets: await store.secretNames(repo),
    };
    // An item that is over can still have a notice in the inbox.
    const noticed = entries.map(({ stream }) => stream).filter((id) => id !== ALARMS && id !== repoId(repo));
    return { work, items: [...new Set([...rows.map(({ id }) => id), ...noticed])] };
  }

  return {
    openWork: async (given) => (await survey(await knownName(given))).work,

    async disconnect(actor, given) {
      const repo = await knownName(given);
      // Counted first: from the next line on, the loop may end items before this call does.
      const { work } = await survey(repo);
      const { refusal } = await send(engine, repoStream, repoId(repo), { type: "disconnect" }, actor);
      if (refusal) return refusal;
      for (const name of work.secrets) {
        await store.setSecret(repo, name, null);
        const text = `Removed the secret ${name} of ${repo}, by disconnecting it`;
        await store.audit({ actor: actor.name, kind: "secrets", text });
      }
      await untilWritesEnd(engine, repo);
      const after = await survey(repo);
      await endWork(engine, repo, after.items, actor);
      // The last writes may have opened or queued a pull request.
      const both = (key: "pulls" | "queuedPulls"): number[] => [
        ...new Set([...work[key], ...after.work[key]]),
      ];
      return { ...work, pulls: both("pulls"), queuedPulls: both("queuedPulls") };
    },
  };
}
