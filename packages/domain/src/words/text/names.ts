/** GitHub ignores case in labels and logins. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function hasName(names: readonly string[] | undefined, name: string): boolean {
  return names?.some((other) => sameName(other, name)) ?? false;
}
