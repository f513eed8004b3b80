import { parseKey, type ItemKey } from "../item/key";
import type { ItemKind } from "../item/kind";
import { choreKind } from "../kinds/chore/kind";
import { discussionKind } from "../kinds/discussion/kind";
import { issueKind } from "../kinds/issue/kind";
import { revertKind } from "../kinds/revert/kind";
import { trainKind } from "../kinds/train/kind";

/** Every kind of item, under its `name`. */
const KINDS = {
  issue: issueKind,
  discussion: discussionKind,
  train: trainKind,
  chore: choreKind,
  revert: revertKind,
};

export type ItemKindName = keyof typeof KINDS;

export const ITEM_KINDS = Object.keys(KINDS) as ItemKindName[];

/** The kinds whose items have the forge's own numbers, and so are listed among the issues. */
export const NUMBERED_KINDS = ITEM_KINDS.filter((name) => KINDS[name].isNumberedByForge);

/** An event of any kind of item, for a reader that looks at its type. */
export type KnownItemEvent = Parameters<(typeof KINDS)[ItemKindName]["evolve"]>[1];

export function parseItemId(id: string): ItemKey<ItemKindName> {
  return parseKey(id, ITEM_KINDS);
}

export function kindOf({ kind }: Pick<ItemKey, "kind">): ItemKind {
  const kinds: Record<string, ItemKind> = KINDS;
  const found = kinds[kind];
  if (!found) throw new Error(`"${kind}" is no kind of item that this version of Checkweigh knows.`);
  return found;
}

/** The number that the forge has for the item; null for one that it does not know, such as a train. */
export function forgeNumberOf(key: Pick<ItemKey, "kind" | "number">): number | null {
  return kindOf(key).isNumberedByForge ? key.number : null;
}
