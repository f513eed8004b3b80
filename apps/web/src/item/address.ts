/** The screen of the item with this id, which looks like `issue:owner/name:123`. */
export function itemHref(id: string, step?: string): string {
  const [kind, repo, number] = id.split(":");
  return `/${kind}s/${repo}/${number}${step ? `?step=${encodeURIComponent(step)}` : ""}`;
}

export function itemName({ repo, number }: { repo: string; number: number }): string {
  return `${repo}#${number}`;
}
