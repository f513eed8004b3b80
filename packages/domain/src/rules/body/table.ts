import type { Span } from "../../words/text/markdown";

export interface Row extends Span {
  cells: string[];
}

export interface Table extends Span {
  header: string[];
  rows: Row[];
}

/** Reads the table in a paragraph that starts at `offset`. micromark's own table reader is quadratic. */
export function readTable(paragraph: string, offset: number): Table | null {
  const lines = [...paragraph.matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) => ({
    start: offset + index,
    end: offset + index + line.length,
    cells: cellsOf(line),
  }));
  const at = lines.findIndex(({ cells }, index) => index > 0 && isDelimiter(cells));
  const [header, delimiter] = [lines[at - 1], lines[at]];
  if (!header || !delimiter) return null;

  const below = lines.slice(at + 1);
  const firstProse = below.findIndex(({ cells }) => cells.length === 0);
  const rows = firstProse === -1 ? below : below.slice(0, firstProse);
  return { start: header.start, end: (rows.at(-1) ?? delimiter).end, header: header.cells, rows };
}

export function hasTable(paragraph: string): boolean {
  return readTable(paragraph, 0) !== null;
}

export function writeRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replace(/[\\|]/g, "\\$&")).join(" | ")} |`;
}

function isDelimiter(cells: string[]): boolean {
  return cells.length > 0 && cells.every((cell) => /^:?-+:?$/.test(cell));
}

/** A line with no pipe has no cells. */
function cellsOf(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  if (cells.length === 1) return [];
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim().replace(/\\([\\|])/g, "$1"));
}
