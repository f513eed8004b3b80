import { issueId, repoId, repoStream } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { sendToItem } from "../log/send";
import { whyPaused } from "../repo/pause";

/** Wakes an issue that was just given the ready label. A pause would hide an unknown item, so it is listed first. */
export async function wakeStarted(
  engine: Engine,
  repo: string,
  { number, title }: { number: number; title: string },
): Promise<void> {
  const id = issueId(repo, number);
  const { state } = await engine.store.load(repoStream, repoId(repo));
  if (await whyPaused(engine, state)) await sendToItem(engine, id, { type: "introduce", title });
  await engine.store.wake([{ id }]);
}
