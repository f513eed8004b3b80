import {
  elapsed,
  itemId,
  itemStream,
  MINUTE,
  repoId,
  repoStream,
  type Actor,
  type RepoState,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { readableStates } from "../log/readable";
import { send, SYSTEM } from "../log/send";

/** Starts the repository's next train, unless one is under way. Returns the number of the one that is. */
export async function callTrain(engine: Engine, repo: string, actor: Actor): Promise<number> {
  const idOf = (number: number): string => itemId({ repo, kind: "train", number });
  const { trains } = (await engine.store.load(repoStream, repoId(repo))).state;
  const latest = trains > 0 ? (await engine.store.load(itemStream, idOf(trains))).state : null;
  const number = latest && latest.life.status !== "over" ? trains : trains + 1;
  // Both are safe to repeat, so two callers at once get the same train.
  await send(engine, repoStream, repoId(repo), { type: "callTrain", number }, actor);
  await send(engine, itemStream, idOf(number), { type: "request", request: { type: "depart" } }, actor);
  await engine.store.wake([{ id: idOf(number) }]);
  return number;
}

/** A train leaves once a green issue has waited as long as the policy says. */
export async function keepTimetable(engine: Engine, { name, trainMinutes }: RepoState): Promise<void> {
  if (trainMinutes === null) return;
  const { store, clock } = engine;
  const items = await store.unfinishedItems({ repo: name });
  if (items.some(({ kind }) => kind === "train")) return;
  for (const { id } of items.filter(({ waitReason }) => waitReason === "train")) {
    const wait = (await readableStates(store, itemStream, [id]))[0]?.wait;
    if (wait && elapsed(wait.since, clock.now()) >= trainMinutes * MINUTE)
      return void (await callTrain(engine, name, SYSTEM));
  }
}
