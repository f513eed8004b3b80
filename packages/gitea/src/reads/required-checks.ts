import { EVENT_SUFFIX, type Status } from "./checks";

const GLOB_TOKEN = /\\.|\[!?[^\]]+\]|\{[^{}]*\}|./gsu;

/** As Gitea matches them: `*` also crosses a slash, and parentheses are plain text. */
function sourceOf(glob: string): string {
  return glob.replace(GLOB_TOKEN, (token) => {
    if (token === "*") return ".*";
    if (token === "?") return ".";
    if (/^\[.+\]$/s.test(token)) return token.replace(/^\[\^/, "[\\^").replace(/^\[!/, "[^");
    if (/^\{.*\}$/s.test(token)) return `(?:${token.slice(1, -1).split(",").map(sourceOf).join("|")})`;
    return token.replace(/^\\(?=.)/s, "").replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
  });
}

function matching(pattern: string, statuses: Status[]): Status[] {
  try {
    const expression = new RegExp(`^${sourceOf(pattern.replace(/\*+/g, "*"))}$`, "s");
    return statuses.filter(({ context }) => expression.test(context));
  } catch {
    // A pattern that is not one, such as `[z-a]`, is met by nothing.
    return [];
  }
}

/**
 * The names of the checks that a rule's patterns ask of a head. A pattern that nothing matches stands for itself, as a
 * check that is missing. With no head, only a pattern that is a check's very name can be told.
 */
export function requiredNames(patterns: string[], head: Status[] | null): string[] {
  if (!head) return patterns.filter((pattern) => !/[*?[{\\]/.test(pattern) && !EVENT_SUFFIX.test(pattern));
  const names = patterns.flatMap((pattern) => {
    const found = matching(pattern, head);
    return found.length > 0 ? found.map(({ check }) => check.name) : [pattern];
  });
  return [...new Set(names)];
}

export function isGreen({ check }: Status): boolean {
  return ["passed", "neutral", "skipped"].includes(check.status);
}

export function meets(patterns: string[], head: Status[]): boolean {
  return patterns
    .map((pattern) => matching(pattern, head))
    .every((found) => found.length > 0 && found.every(isGreen));
}
