/** One line with nothing in it that could move the cursor, recolour the screen or reorder the text. */
export function plain(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "");
}

export function printLines(lines: string[]): void {
  process.stdout.write(lines.map((line) => `${plain(line)}\n`).join(""));
}

/** Spells out the characters that `plain` would drop, for code and file names, where each one matters. */
export function escaped(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escape);
}

/** JSON.stringify leaves DEL and the C1 controls as they are, and some terminals obey those. */
export function printJson(value: unknown): void {
  process.stdout.write(`${escaped(JSON.stringify(value))}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`${plain(message)}\n`);
}

const graphemes = new Intl.Segmenter();
const WIDE =
  /\p{Emoji_Presentation}|\uFE0F|[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60\u{20000}-\u{3FFFD}]/u;

function cellsOf(text: string): { segment: string; width: number }[] {
  const segments = /^[ -~]*$/.test(text)
    ? [...text]
    : Array.from(graphemes.segment(text), ({ segment }) => segment);
  return segments.map((segment) => ({ segment, width: WIDE.test(segment) ? 2 : 1 }));
}

function widthOf(text: string): number {
  return cellsOf(text).reduce((sum, { width }) => sum + width, 0);
}

/** Cut to this many columns. */
export function fit(text: string, columns: number): string {
  const line = plain(text.slice(0, 8 * columns));
  if (widthOf(line) <= columns) return line;
  let used = 0;
  const kept = cellsOf(line).filter(({ width }) => (used += width) < columns);
  return `${kept.map(({ segment }) => segment).join("")}…`;
}

/** Every column but the last is padded to its widest cell. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_, column) => cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? "")), 0));
  const pad = (cell: string, width?: number): string =>
    width === undefined ? cell : cell + " ".repeat(width - widthOf(cell));
  return cells.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column]))
      .join("  ")
      .trimEnd(),
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
