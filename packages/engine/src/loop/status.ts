import {
  itemStream,
  kindOf,
  planStatus,
  plus,
  repoId,
  repoStream,
  type Instant,
  type PlanInput,
  type StatusEvent,
} from "@checkweigh/domain";
import { writeComment } from "../commands/comment";
import { lagOf, type Engine } from "../engine";
import { SYSTEM } from "../log/send";
import { Refused, Unavailable } from "../ports/failures";
import { pace } from "./pace";

/**
 * Makes the status comment's next write, if one is due, and returns when to look at it again. `input` has the state as
 * of `version`. Throws `Conflict` if the item has moved on, so that nothing is written of a state that is over.
 */
export async function showStatus(
  engine: Engine,
  item: string,
  version: number,
  input: PlanInput,
): Promise<Instant | null> {
  const { store, clock } = engine;
  const { key } = input.state;
  const move = planStatus(kindOf(key), input);
  if (move?.kind !== "write") return move?.until ?? null;
  // The plan may be from just before a disconnection, which leaves no event in an item that had not started.
  if (!(await store.load(repoStream, repoId(key.repo))).state.isConnected) return null;
  const notBefore = await pace(engine, move.command);
  if (notBefore) return notBefore;

  const append = (at: number, event: StatusEvent): Promise<unknown> =>
    store.append(itemStream, item, { version: at, events: [event], at: clock.now(), actor: SYSTEM });
  await append(version, move.event);
  try {
    await writeComment(move.command, { forge: engine.forge.repo(key.repo) });
  } catch (error) {
    // The inbox says the same, so a comment that cannot be written holds nothing up.
    if (error instanceof Refused)
      await append(version + 1, { type: "status.refused", message: error.message });
    else if (!(error instanceof Unavailable)) throw error;
    else if (error.retryAt) return error.retryAt;
  }
  return plus(clock.now(), lagOf(engine));
}
