export interface ItemKey<Kind extends string = string> {
  /** `owner/name` */
  repo: string;
  kind: Kind;
  number: number;
}

/** The id of the item's event stream, its workflow and its rows. */
export function itemId({ repo, kind, number }: ItemKey): string {
  return `${kind}:${repo}:${number}`;
}

/** Throws unless the id is that of an item of one of these kinds. */
export function parseKey<Kind extends string>(id: string, kinds: readonly Kind[]): ItemKey<Kind> {
  const [, prefix, repo, number] = /^(\w+):([\w.-]+\/[\w.-]+):([1-9]\d{0,9})$/.exec(id) ?? [];
  const kind = kinds.find((known) => known === prefix);
  if (!kind || !repo)
    throw new Error(`"${id}" is not an item id. One looks like ${kinds[0]}:owner/name:123.`);
  return { repo, kind, number: Number(number) };
}

export function issueId(repo: string, number: number): string {
  return itemId({ repo, kind: "issue", number });
}
