import { DAY, findRepo, FLEET, fleetStream, plus, repoId, repoStream } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { BASELINE_WORKTREE } from "../run/baseline";
import { folderNames, proofFolders } from "../run/worktree";

/**
 * Records the repositories and the number of agents that the server was started with. A repository that was
 * disconnected stays so, since every worker that restarts calls this.
 */
export async function enrol(
  engine: Engine,
  { repos, agents }: { repos: string[]; agents?: number },
): Promise<void> {
  await send(engine, fleetStream, FLEET, { type: "resize", size: agents ?? null });
  const known = await engine.store.repos("all");
  for (const name of repos.filter((repo) => !findRepo(known, repo))) {
    await send(engine, repoStream, repoId(name), { type: "connect" });
  }
}

const MAX_RUNS_AT_ONCE = 5;

/** Removes what finished items left on disk, and transcripts past their retention. */
export async function collect({ store, workspace, clock, settings }: Engine): Promise<void> {
  const [items, repos] = await Promise.all([store.unfinishedItems(), store.repos()]);
  await workspace.collect([
    ...repos.map(({ name }) => ({ repo: name, name: BASELINE_WORKTREE })),
    ...items.flatMap((item) => {
      // One that waits has all its work in the store, and needs no folder but for its proof.
      const folders = item.waitReason === null || item.waitReason === "github" ? MAX_RUNS_AT_ONCE : 0;
      return Array.from({ length: folders }, (_, index) => Object.values(folderNames(item, index)))
        .flat()
        .concat(item.pull === null ? [] : proofFolders(item))
        .map((name) => ({ repo: item.repo, name }));
    }),
  ]);
  await store.expireTranscripts(plus(clock.now(), -settings.CHECKWEIGH_TRANSCRIPT_DAYS * DAY));
}
