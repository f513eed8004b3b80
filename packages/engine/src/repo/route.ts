import {
  commandIn,
  hasName,
  issueId,
  issueOfBranch,
  itemId,
  mentionOf,
  repoId,
  repoStream,
  sameBot,
  type RepoRow,
  type WakeTarget,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { Change } from "../ports/forge";

/** A first poll can name more items than a query has room for. All that are unfinished are read then. */
const MOST_NAMED = 1000;

/** Wakes the items that these changes may concern. A wake-up too many costs one look; one too few, a poll's delay. */
export async function route(
  engine: Engine,
  repo: Pick<RepoRow, "name" | "readyLabel">,
  changes: Change[],
): Promise<void> {
  if (changes.length === 0) return;
  const { store } = engine;
  const isCall = await callsAmong(engine, repo.name, changes);
  const numbers = [...new Set(changes.flatMap(numbersIn))];
  const active = await store.unfinishedItems({
    repo: repo.name,
    ...(numbers.length <= MOST_NAMED && { numbers }),
  });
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
        return isCall(change) ? [{ id: issueId(repo.name, change.number) }] : byNumber(change.number);
      case "comment": {
        const known = byNumber(change.number, change.on);
        return known.length === 0 && isCall(change)
          ? [{ id: itemId({ repo: repo.name, kind: change.on, number: change.number }) }]
          : known;
      }
      case "branch": {
        const owner = ownerOf(change);
        if (owner) return byNumber(owner.number, owner.kind);
        return change.isDefault ? [{ waitingFor: "base", repo: repo.name }] : [];
      }
      case "checks":
        return (["firstCheck", "checks"] as const).map((waitingFor) => ({ waitingFor, repo: repo.name }));
      case "repository":
        return [];
    }
  });
  // Most webhooks echo an item's own writes. It reads GitHub afresh once those are sent, so it needs no waking.
  const writing = new Set(active.filter(({ isWriting }) => isWriting).map(({ id }) => id));
  await store.wake(targets.filter((target) => !("id" in target && writing.has(target.id))));
}

/** The item whose branch it is, going by its name. */
function ownerOf({
  name,
  isDefault,
}: Extract<Change, { kind: "branch" }>): { kind: string; number: number } | null {
  const [, kind, number] = /^(train|revert)\/(\d+)/.exec(name) ?? [];
  if (kind) return { kind, number: Number(number) };
  const issue = isDefault ? null : issueOfBranch(name);
  return issue ? { kind: "issue", number: issue } : null;
}

/** A branch's name may hold a number that is too large for any item, or for the database. */
function numbersIn(change: Change): number[] {
  const named = change.kind === "branch" ? ownerOf(change) : "number" in change ? change : null;
  return named && Number.isSafeInteger(named.number) ? [named.number] : [];
}

/** Tells which of these changes may start an item: a command, a mention of our bot, or a listed bot's pull request. */
export async function callsAmong(
  { store, forge }: Engine,
  repo: string,
  changes: Change[],
): Promise<(change: Change) => boolean> {
  const mayMention = changes.some((change) => change.kind === "comment" && change.body.includes("@"));
  const login = mayMention ? (await forge.repo(repo).readAccount()).name : "";
  const hasBots = changes.some((change) => change.kind === "pull" && change.bot);
  const bots = hasBots ? (await store.load(repoStream, repoId(repo))).state.adoptsFrom : [];
  return (change) => {
    if (change.kind === "pull") return bots.some((bot) => sameBot(bot, change.bot ?? ""));
    if (change.kind !== "comment") return false;
    return commandIn(change.on, { body: change.body, mention: mentionOf(login, change.body) }) !== null;
  };
}

export function concernsRepository(change: Change): boolean {
  return change.kind === "repository" || (change.kind === "branch" && change.isDefault);
}
