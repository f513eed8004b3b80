import { issueId, MINUTE } from "@checkweigh/domain";
import { Unavailable } from "@checkweigh/engine";
import { REPO } from "../ports/github/hub";
import type { Process } from "./process";
import type { Setup } from "./setup";
import type { World } from "./world";

/** The first issue to be filed. */
export const POISONED = 1;
export const POISONED_ITEM = issueId(REPO, POISONED);

/** The real adapters give up on a call that hangs. */
const TIME_LIMIT_MS = { reads: MINUTE, git: 10 * MINUTE };

/** Stands for a bug that one item's input sets off in an adapter. */
export class Poisoned extends Error {}

export function suffers({ setup, time }: World, kind: NonNullable<Setup["poison"]>["kind"]): boolean {
  return setup.poison?.kind === kind && time.ms >= setup.poison.fromMs;
}

/** Call before such a call is made for the poisoned item. */
export async function poison(world: World, process: Process, calls: "reads" | "git"): Promise<void> {
  const hangs = suffers(world, calls === "git" ? "gitHangs" : "readsHang");
  if (!hangs && !suffers(world, calls === "git" ? "gitThrows" : "readsThrow")) return;
  world.emit("poisoning", null);
  if (hangs) await process.sleep(TIME_LIMIT_MS[calls]);
  world.emit("poisoned", null);
  throw hangs
    ? new Unavailable("The poisoned call did not end in time.")
    : new Poisoned("The poisoned call threw.");
}
