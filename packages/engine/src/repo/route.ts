import { hasName, issueId, itemId, parseSlash, type RepoRow, type WakeTarget } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { Change } from "../ports/forge";

/** Wakes the items that these changes may concern. A wake-up too many costs one look; one too few, a poll's delay. */
export async function route(
  { store }: Engine,
  repo: Pick<RepoRow, "name" | "readyLabel">,
  changes: Change[],
): Promise<void> {
  if (changes.length === 0) return;
  const active = await store.unfinishedItems({ repo: repo.name });
  const byNumber = (number: number, kind = "issue"): WakeTarget[] =>
    active
      .filter(
        (item) =>
          (item.kind === kind && item.number === number) || (kind === "issue" && item.pull === number),
      )
      .map(({ id }) => ({ id }));

  const targets = changes.flatMap((change): WakeTarget[] => {
    switch (change.kind) {
      case "issue": {
        const own = hasName(change.labels, repo.readyLabel)
          ? [{ id: issueId(repo.name, change.number) }]
          : byNumber(change.number);
        return [...own, { watching: change.number, repo: repo.name }];
      }
      case "pull":
        return byNumber(change.number);
      case "comment": {
        const known = byNumber(change.number, change.on);
        const isCommand = parseSlash(change.on, change.body) !== null;
        return known.length === 0 && isCommand
          ? [{ id: itemId({ repo: repo.name, kind: change.on, number: change.number }) }]
          : known;
      }
      case "branch":
        if (change.name.startsWith("train/"))
          return byNumber(parseInt(change.name.slice("train/".length)), "train");
        return change.isDefault
          ? [{ waitingFor: "base", repo: repo.name }]
          : byNumber(Number(/^agent\d+\/(\d+)$/.exec(change.name)?.[1]));
      case "repository":
        return [];
    }
  });
  // Most webhooks echo an item's own writes. It reads GitHub afresh once those are sent, so it needs no waking.
  const writing = new Set(active.filter(({ isWriting }) => isWriting).map(({ id }) => id));
  await store.wake(targets.filter((target) => !("id" in target && writing.has(target.id))));
}

export function concernsRepository(change: Change): boolean {
  return change.kind === "repository" || (change.kind === "branch" && change.isDefault);
}
