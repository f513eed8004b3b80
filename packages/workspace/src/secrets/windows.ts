import type { AddedLines } from "../diff/added-lines";

/** Some rules take time that grows with the square of their input, so they are given a file piece by piece. */
const STEP = 24_000;
/** Longer than a private key, so that a secret which begins in a window's own part ends in the window. */
const LOOK_AHEAD = 14_000;
/** So that a window does not take the tail of a long word for the start of a token. */
const LOOK_BEHIND = 200;

export interface Window {
  path: string;
  content: string;
  /** The line of a match at this offset. Null if the match is a neighbouring window's to report. */
  lineAt(offset: number): number | null;
}

export function* windowsOf({ path, lines, numbers }: AddedLines): Generator<Window> {
  const text = lines.join("\n");
  let end = -1;
  const ends = lines.map((line) => (end += line.length + 1));
  let index = 0;
  for (let start = 0; start < text.length; start += STEP) {
    while ((ends[index] ?? Infinity) <= start) index += 1;
    const first = index;
    const from = Math.max(0, start - LOOK_BEHIND);
    yield {
      path,
      content: text.slice(from, start + STEP + LOOK_AHEAD),
      lineAt(offset) {
        const at = from + offset;
        if (at < start || at >= start + STEP) return null;
        let line = first;
        while (line < ends.length - 1 && (ends[line] ?? 0) <= at) line += 1;
        return numbers[line] ?? null;
      },
    };
  }
}
