/** The screen of the item with this id, which looks like `issue:owner/name:123`. */
export function itemHref(id: string, step?: string): string {
  const [kind, repo, number] = id.split(":");
  return `/${kind}s/${repo}/${number}${step ? `?step=${encodeURIComponent(step)}` : ""}`;
}

/** A train's or a chore's number is its own, and not one of GitHub's. */
export function itemName({ repo, number, kind }: { repo: string; number: number; kind?: string }): string {
  return kind === "train" || kind === "chore" ? `${repo} ${kind} ${number}` : `${repo}#${number}`;
}
