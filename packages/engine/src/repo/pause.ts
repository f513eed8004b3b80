import { FLEET, fleetStream, repoId, repoStream, type PauseCause, type RepoState } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { BrokenPolicy } from "../observe/observe";
import { AccessLost } from "../ports/failures";

export async function pause(
  engine: Engine,
  repo: string,
  why: { cause: PauseCause; message: string; subject: string },
): Promise<void> {
  await send(engine, repoStream, repoId(repo), { type: "pause", ...why });
  // Wake-ups for issues that have not started are dropped during a pause, so the next poll begins afresh.
  await engine.store.savePollCursor(repo, "");
}

/** Pauses the repository if the error is of the whole repository, and says whether it was. */
export async function pauseFor(engine: Engine, repo: string, error: unknown): Promise<boolean> {
  if (error instanceof BrokenPolicy)
    await pause(engine, repo, { cause: "policy", message: error.message, subject: error.message });
  else if (error instanceof AccessLost)
    await pause(engine, repo, { cause: "access", message: error.message, subject: "" });
  else return false;
  return true;
}

export async function whyPaused({ store }: Engine, repo: RepoState): Promise<string | null> {
  const { suspendedBy } = (await store.load(fleetStream, FLEET)).state;
  if (suspendedBy) return `${suspendedBy} paused everything.`;
  return repo.suspendedBy ? `${repo.suspendedBy} paused ${repo.name}.` : (repo.pause?.message ?? null);
}
