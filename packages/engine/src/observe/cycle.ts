import type { Blocker, IssueOutline } from "@checkweigh/domain";
import type { ForgeReads } from "../ports/forge";

/** Bounds the calls for one look. A longer ring still reaches the inbox, when its wait passes the deadline. */
const MAX_DEPTH = 20;

function openHere(blockers: Blocker[]): number[] {
  return blockers.flatMap(({ repo, number, state }) => (!repo && state === "open" ? [number] : []));
}

/** The shortest ring of open blockers that leads back to the issue. One call for each level. */
export async function findCycle(
  repo: Pick<ForgeReads, "readBlockers">,
  issue: Pick<IssueOutline, "number" | "blockedBy">,
): Promise<number[] | null> {
  let paths = new Map(openHere(issue.blockedBy).map((number) => [number, [issue.number, number]]));
  const seen = new Set(paths.keys());
  for (let depth = 0; depth < MAX_DEPTH && paths.size > 0; depth += 1) {
    const ring = paths.get(issue.number);
    if (ring) return ring;
    const blockers = await repo.readBlockers([...paths.keys()]);
    const longer = new Map<number, number[]>();
    for (const [number, path] of paths) {
      for (const next of openHere(blockers[number] ?? []).filter((other) => !seen.has(other))) {
        seen.add(next);
        longer.set(next, [...path, next]);
      }
    }
    paths = longer;
  }
  return null;
}
