// A draft is a pull request whose title begins with one of these. They are Gitea's defaults.
const PREFIXES = /^(?:(?:WIP:|\[WIP\])\s*)+/i;

export function isDraftTitle(title: string): boolean {
  return PREFIXES.test(title);
}

export function titled(title: string, isDraft: boolean): string {
  return `${isDraft ? "WIP: " : ""}${title.replace(PREFIXES, "")}`;
}
