/** The screen of the item with this id, which looks like `issue:owner/name:123`. */
export function itemHref(id: string, step?: string): string {
  const [kind, repo, number] = id.split(":");
  return `/${kind}s/${repo}/${number}${step ? `?step=${encodeURIComponent(step)}` : ""}`;
}

/** The same as `itemName`, where only the id is known. */
export function nameOfId(id: string): string {
  const [kind, repo = "", number] = id.split(":");
  return itemName({ kind, repo, number: Number(number) });
}

/** A train's, a chore's or a revert's number is its own, and not one of the forge's. */
export function itemName({ repo, number, kind }: { repo: string; number: number; kind?: string }): string {
  return ["train", "chore", "revert"].includes(kind ?? "")
    ? `${repo} ${kind} ${number}`
    : `${repo}#${number}`;
}
