import { dueChores, itemId, itemStream, repoId, repoStream, type RepoState } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";

/** Starts each chore whose time has come. The slot is marked as over last: the rest is safe to repeat. */
export async function keepSchedules(engine: Engine, { name, schedules }: RepoState): Promise<void> {
  for (const { number, title, slot } of dueChores(schedules, engine.clock.now())) {
    const id = itemId({ repo: name, kind: "chore", number });
    await send(engine, itemStream, id, { type: "request", request: { type: "due", title, slot } });
    await engine.store.wake([{ id }]);
    await send(engine, repoStream, repoId(name), { type: "callChore", title });
  }
}
