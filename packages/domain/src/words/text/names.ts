/** GitHub ignores case in labels and logins. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function hasName(names: readonly string[] | undefined, name: string): boolean {
  return names?.some((other) => sameName(other, name)) ?? false;
}

/** In any letter case, where `*` stands for any text. It never backtracks, so no name can make it slow. */
export function matchesName(pattern: string, name: string): boolean {
  const [first = "", ...parts] = pattern.toLowerCase().split("*");
  const [text, last] = [name.toLowerCase(), parts.pop()];
  if (last === undefined) return text === first;
  let end = first.length;
  for (const part of parts) {
    const at = text.indexOf(part, end);
    if (at < 0) return false;
    end = at + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && end <= text.length - last.length;
}
