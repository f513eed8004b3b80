import {
  hasMarker,
  hasName,
  isAfter,
  issueId,
  itemId,
  plus,
  type Instant,
  type RepoRow,
} from "@checkweigh/domain";
import { lagOf, type Engine } from "../engine";
import type { Change } from "../ports/forge";
import { callsAmong } from "./route";

/**
 * A look that lags behind the change that woke it finds nothing to do, and an item that is not in progress has no
 * deadline to wake it again. So such changes get a second look once the lag has passed.
 */
export interface SecondLook {
  id: string;
  at: Instant;
  /** It is not needed once the item is in progress. */
  onlyIfIdle: boolean;
}

/** Where polling stands. The looks that are owed are stored with GitHub's cursor, so a crash loses neither alone. */
export interface PollPosition {
  cursor: string | null;
  owed: SecondLook[];
}

export function readPollPosition(stored: string | null): PollPosition {
  return stored?.startsWith('{"owed":')
    ? (JSON.parse(stored) as PollPosition)
    : { cursor: stored || null, owed: [] };
}

export function writePollPosition({ owed, cursor }: PollPosition): string {
  return owed.length > 0 ? JSON.stringify({ owed, cursor }) : (cursor ?? "");
}

/** Wakes the items whose second look is due, and returns the looks that are owed after these changes. */
export async function takeSecondLooks(
  engine: Engine,
  repo: Pick<RepoRow, "name" | "readyLabel">,
  owed: SecondLook[],
  changes: Change[],
): Promise<SecondLook[]> {
  const now = engine.clock.now();
  const at = plus(now, lagOf(engine));
  // What is missed on an item that is not in progress leaves no trace, so one more look allows for longer lag.
  const last = plus(now, 3 * lagOf(engine));
  const looksAt = (id: string, onlyIfIdle: boolean): SecondLook[] => [
    { id, at, onlyIfIdle },
    { id, at: last, onlyIfIdle: true },
  ];
  const isCall = await callsAmong(engine, repo.name, changes);
  const fresh = changes.flatMap((change): SecondLook[] => {
    if (
      (change.kind === "issue" && hasName(change.labels, repo.readyLabel)) ||
      (change.kind === "pull" && isCall(change))
    )
      return looksAt(issueId(repo.name, change.number), true);
    if (change.kind === "comment" && (isCall(change) || hasMarker(change.body)))
      return looksAt(itemId({ repo: repo.name, kind: change.on, number: change.number }), false);
    return [];
  });
  if (owed.length + fresh.length === 0) return [];

  const items = await engine.store.unfinishedItems({ repo: repo.name });
  const active = new Set(items.map(({ id }) => id));
  // A comment on a pull request is for the item that has it.
  const ownerOf = (id: string): string =>
    items.find(({ pull }) => pull && issueId(repo.name, pull) === id)?.id ?? id;
  const needed = [...owed, ...fresh.map((look) => ({ ...look, id: ownerOf(look.id) }))].filter(
    ({ id, onlyIfIdle }) => !(onlyIfIdle && active.has(id)),
  );
  await engine.store.wake(needed.filter((look) => !isAfter(look.at, now)).map(({ id }) => ({ id })));
  return needed.filter((look) => isAfter(look.at, now));
}
