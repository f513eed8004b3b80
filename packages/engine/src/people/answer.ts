import {
  ALARMS,
  alarmStream,
  FLEET,
  fleetStream,
  itemStream,
  parseItemId,
  planNext,
  repoStream,
  type InboxRow,
  type ItemState,
  type Plan,
  type Refusal,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { gatherInput } from "../observe/input";
import type { Answer, Answered } from "./operations";
import type { PersonActor } from "./person";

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
    refusal = entry && verb === "approve" ? await refuseIfStale(engine, entry) : null;
    refusal ??= (
      await send(engine, itemStream, stream, { ...intent, entry: entry && id, text: text.trim() }, actor)
    ).refusal;
    if (!refusal && verb === "stop") await stopPhases(engine, actor, stream, text.trim());
  }
  return refusal ? { ok: false, ...refusal } : { ok: true, entry };
}

/** An issue that is split does its work in its phases. One of them that has just ended refuses, which is no matter. */
async function stopPhases(engine: Engine, actor: PersonActor, item: string, text: string): Promise<void> {
  const { repo, kind, number } = parseItemId(item);
  if (kind !== "issue") return;
  for (const { id, parent } of await engine.store.unfinishedItems({ repo })) {
    if (parent === number)
      await send(engine, itemStream, id, { type: "answer", entry: null, verb: "stop", text }, actor);
  }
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
async function refuseIfStale(engine: Engine, entry: InboxRow): Promise<Refusal | null> {
  const { state } = await engine.store.load(itemStream, entry.stream);
  if (state.step?.id !== entry.id || state.step.status !== "awaiting") return null;
  const why = await whyStale(engine, state, state.step.plan).catch(() => null);
  if (!why) return null;
  await engine.store.wake([{ id: entry.stream }]);
  return { refused: "stale", message: `${entry.id} is stale: ${why} since it was planned.` };
}

async function whyStale(
  engine: Engine,
  state: ItemState,
  { restsOn, change, hash, transition, commands }: Plan,
): Promise<string | null> {
  const { branch, head, base } = restsOn;
  const forge = engine.forge.repo(state.key.repo);
  const isNew = commands.some((command) => command.kind === "git.push" && command.onto === "new");
  if (branch && head && (await forge.readBranchHead(branch)) !== (isNew ? null : head))
    return `${branch} has moved`;
  if (!base || (await forge.readBranchHead(base)) === change?.base) return null;

  // The base has moved, which matters only if the plan is now another.
  const input = await gatherInput(engine, state);
  const { decision } = planNext({ ...input, capacity: { ...input.capacity, pause: null } });
  if (decision.kind === "wait" && decision.wait.isTransient) return null;
  if (decision.kind !== "plan" || decision.plan.transition !== transition) return "the item has moved on";
  if (decision.plan.hash === hash) return null;
  const isSameChange = decision.plan.restsOn.change === restsOn.change;
  return isSameChange ? "its risk or its reasons have changed" : `${base} has changed what it would do`;
}
