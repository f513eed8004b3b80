import { entryMendedBy, itemStream, repoId, repoStream, type Remedy } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import type { PersonActor } from "./person";

/**
 * Tries again, in the person's name, what the lack of a secret or of a good credential may have stopped in a
 * repository. What is not mended stops again. What a person paused or stopped stays so.
 */
export async function resumeMended(
  engine: Engine,
  actor: PersonActor,
  repo: string,
  remedy: Remedy,
): Promise<void> {
  const { store } = engine;
  const id = repoId(repo);
  if (remedy === "secret") await send(engine, repoStream, id, { type: "resume", cause: "baseline" }, actor);
  for (const item of await store.unfinishedItems({ repo, waitingFor: ["limit", "refused"] })) {
    const entry = entryMendedBy((await store.load(itemStream, item.id)).state, remedy);
    if (entry)
      await send(engine, itemStream, item.id, { type: "answer", entry, verb: "retry", text: "" }, actor);
  }
  // A poll from the beginning wakes every item, and ends a pause for lost access once it has seen that access is back.
  await store.savePollCursor(repo, "");
  await store.wake([{ id }]);
}
