import {
  hasMarker,
  hasName,
  isAfter,
  issueId,
  itemId,
  parseSlash,
  plus,
  type Instant,
  type RepoRow,
} from "@checkweigh/domain";
import { lagOf, type Engine } from "../engine";
import type { Change } from "../ports/forge";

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
  const fresh = changes.flatMap((change): SecondLook[] => {
    if (change.kind === "issue" && hasName(change.labels, repo.readyLabel))
      return looksAt(issueId(repo.name, change.number), true);
    if (change.kind === "comment" && (parseSlash(change.on, change.body) || hasMarker(change.body)))
      return looksAt(itemId({ repo: repo.name, kind: change.on, number: change.number }), false);
    return [];
  });
  if (owed.length + fresh.length === 0) return [];

  const active = new Set((await engine.store.unfinishedItems({ repo: repo.name })).map(({ id }) => id));
  const needed = [...owed, ...fresh].filter(({ id, onlyIfIdle }) => !(onlyIfIdle && active.has(id)));
  await engine.store.wake(needed.filter((look) => !isAfter(look.at, now)).map(({ id }) => ({ id })));
  return needed.filter((look) => isAfter(look.at, now));
}
