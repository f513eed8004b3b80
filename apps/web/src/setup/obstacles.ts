import type { Reach, SetupState } from "./use-step";

/** The forge is asked for no more than this, so a longer list says nothing of what it lacks. */
const MOST_LISTED = 1000;

/** Why a labelled issue would not be worked on now. `reach` is null if the forge did not take the credential. */
export function obstaclesOf({ repos, runner, runners, sealing }: SetupState, reach: Reach | null): string[] {
  const chosen = runners.find(({ name }) => name === runner);
  return [
    !reach && "The credential cannot be used now.",
    chosen?.status !== "ready" && `The default runner, ${runner}, cannot be used.`,
    sealing.isOn &&
      chosen?.worksSealed === false &&
      `The network is sealed, and ${runner} has no host to reach.`,
    ...repos.flatMap(({ currentName, pausedBecause }) => [
      reach && accessObstacle(currentName, reach),
      pausedBecause && `${currentName} is paused. ${pausedBecause.split("\n")[0]?.replace(/:$/, ".")}`,
    ]),
  ].filter((line) => typeof line === "string");
}

function accessObstacle(repo: string, { repos }: Reach): string | null {
  const listed = repos.find(({ name }) => name.toLowerCase() === repo.toLowerCase());
  if (listed) return listed.obstacle && `${repo}: ${listed.obstacle}.`;
  return repos.length < MOST_LISTED
    ? `${repo} is not among the repositories that the credential is given.`
    : null;
}
