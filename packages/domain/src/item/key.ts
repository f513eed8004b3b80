export type ItemKindName = "issue" | "discussion";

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
  const [, kind, repo, number] = /^(issue|discussion):([\w.-]+\/[\w.-]+):([1-9]\d{0,9})$/.exec(id) ?? [];
  if (!repo) throw new Error(`"${id}" is not an item id. One looks like issue:owner/name:123.`);
  return { repo, kind: kind === "issue" ? "issue" : "discussion", number: Number(number) };
}

export function issueId(repo: string, number: number): string {
  return itemId({ repo, kind: "issue", number });
}
