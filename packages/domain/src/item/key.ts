const ITEM_KINDS = ["issue", "discussion", "train"] as const;
export type ItemKindName = (typeof ITEM_KINDS)[number];

export interface ItemKey {
  /** `owner/name` */
  repo: string;
  kind: ItemKindName;
  number: number;
}

/** The id of the item's event stream, its workflow and its rows. */
export function itemId({ repo, kind, number }: ItemKey): string {
  return `${kind}:${repo}:${number}`;
}

export function parseItemId(id: string): ItemKey {
  const [, prefix, repo, number] = /^(\w+):([\w.-]+\/[\w.-]+):([1-9]\d{0,9})$/.exec(id) ?? [];
  const kind = ITEM_KINDS.find((known) => known === prefix);
  if (!kind || !repo) throw new Error(`"${id}" is not an item id. One looks like issue:owner/name:123.`);
  return { repo, kind, number: Number(number) };
}

export function issueId(repo: string, number: number): string {
  return itemId({ repo, kind: "issue", number });
}
