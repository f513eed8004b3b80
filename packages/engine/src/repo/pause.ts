import {
  FLEET,
  fleetStream,
  repoId,
  repoStream,
  type FleetState,
  type PauseCause,
  type RepoRow,
  type RepoState,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { AccessLost, BrokenPolicy, MissingProgram } from "../ports/failures";
import type { Store } from "../ports/store";

export async function pause(
  engine: Engine,
  repo: string,
  why: { cause: PauseCause; message: string; subject: string },
): Promise<void> {
  await send(engine, repoStream, repoId(repo), { type: "pause", ...why });
  // What mends it, such as another policy or credential, can change what a poll should have found.
  await engine.store.savePollCursor(repo, "");
}

/** Pauses the repository if the error is of the whole repository, and says whether it was. */
export async function pauseFor(engine: Engine, repo: string, error: unknown): Promise<boolean> {
  if (error instanceof BrokenPolicy)
    await pause(engine, repo, { cause: "policy", message: error.message, subject: error.message });
  else if (error instanceof AccessLost)
    await pause(engine, repo, { cause: "access", message: error.message, subject: "" });
  else if (error instanceof MissingProgram)
    await pause(engine, repo, { cause: "machine", message: error.message, subject: "" });
  else return false;
  return true;
}

export async function whyPaused({ store }: Engine, repo: RepoState): Promise<string | null> {
  if (repo.disconnectedBy) return `${repo.disconnectedBy} disconnected ${repo.name}.`;
  const { state: fleet } = await store.load(fleetStream, FLEET);
  return whySuspended(fleet, repo) ?? repo.pause?.message ?? null;
}

/** `store.repos`, with `pausedBecause` covering an operator's pause too. */
export async function reposWithPauses(
  store: Pick<Store, "repos" | "load">,
  which?: "all",
): Promise<RepoRow[]> {
  const [repos, { state: fleet }] = await Promise.all([store.repos(which), store.load(fleetStream, FLEET)]);
  return repos.map((repo) => ({ ...repo, pausedBecause: whySuspended(fleet, repo) ?? repo.pausedBecause }));
}

export function whySuspended(fleet: FleetState, { name, suspendedBy }: RepoState | RepoRow): string | null {
  if (fleet.suspendedBy) return `${fleet.suspendedBy} paused everything.`;
  return suspendedBy && `${suspendedBy} paused ${name}.`;
}
