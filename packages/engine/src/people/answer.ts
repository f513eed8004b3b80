import {
  ALARMS,
  alarmStream,
  FLEET,
  fleetStream,
  itemStream,
  parseItemId,
  repoStream,
  type InboxRow,
  type Refusal,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import type { Answer, Answered, PersonActor } from "./desk";

export async function answer(
  engine: Engine,
  actor: PersonActor,
  { id, verb, text = "" }: Answer,
): Promise<Answered> {
  const entry = await engine.store.inboxEntry(id);
  const stream = entry?.stream ?? id;
  if (!entry && !(await isKnownItem(engine, id)))
    return { ok: false, refused: "unknown", message: `Nothing has the id ${id}.` };

  const intent = { type: "answer", entry: id, verb } as const;
  let refusal: Refusal | null;
  if (stream === FLEET) ({ refusal } = await send(engine, fleetStream, stream, intent, actor));
  else if (stream === ALARMS) ({ refusal } = await send(engine, alarmStream, stream, intent, actor));
  else if (stream.startsWith("repo:")) ({ refusal } = await send(engine, repoStream, stream, intent, actor));
  else {
    refusal = entry && verb === "approve" ? await headHasMoved(engine, entry) : null;
    refusal ??= (
      await send(engine, itemStream, stream, { ...intent, entry: entry && id, text: text.trim() }, actor)
    ).refusal;
  }
  return refusal ? { ok: false, ...refusal } : { ok: true, entry };
}

async function isKnownItem({ store }: Engine, id: string): Promise<boolean> {
  try {
    parseItemId(id);
  } catch {
    return false;
  }
  return (await store.load(itemStream, id)).version > 0;
}

/**
 * The loop would void such an approval anyway. Asking now tells the person at once, even if the push was a moment
 * ago. If GitHub cannot be asked, the loop's own look is enough.
 */
async function headHasMoved({ store, github }: Engine, entry: InboxRow): Promise<Refusal | null> {
  const { key, step } = (await store.load(itemStream, entry.stream)).state;
  const { branch, head } =
    step?.id === entry.id && step.status === "awaiting" ? step.plan.restsOn : { branch: null, head: null };
  if (!branch || !head) return null;
  const current = await github
    .repo(key.repo)
    .readBranchHead(branch)
    .catch(() => head);
  if (current === head) return null;
  await store.wake([{ id: entry.stream }]);
  return { refused: "stale", message: `${entry.id} is stale: ${branch} has moved since it was planned.` };
}
