const MOST_CHARACTERS = 1_000_000;

/** Cut at a line end, to what a browser can show. */
export function clipDiff(diff: string): { text: string; isClipped: boolean } {
  if (diff.length <= MOST_CHARACTERS) return { text: diff, isClipped: false };
  return { text: diff.slice(0, diff.lastIndexOf("\n", MOST_CHARACTERS) + 1), isClipped: true };
}
