/** GitHub refuses a longer body. */
export const MAX_BODY_LENGTH = 65_536;

/** GitHub counts code points, of which each may be two of JavaScript's units. */
const MAX_READ_LENGTH = 2 * MAX_BODY_LENGTH;
const MAX_NESTING_COLUMN = 64;
const MAX_COST = 8000;

export class BodyTooComplex extends Error {
  constructor(
    cause: string,
    readonly line: number,
  ) {
    super(`The body is too complex to read: ${cause}. Simplify it, or move part of it to a comment.`);
    this.name = "BodyTooComplex";
  }
}

const CONTAINER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$))/y;
const RULE = /^ {0,3}(?:(?:-[ \t]*){3,}|(?:\*[ \t]*){3,})$/;
const UNDERLINE = /^[ \t]*(?:=+|-+)[ \t]*$/;

/**
 * Refuses, in one pass, the shapes that would take micromark over about half a second. The unit of cost is
 * one plain line; `bench/body.ts` measures the weights.
 */
export function assertTractable(text: string): void {
  if (text.length > MAX_READ_LENGTH) throw new BodyTooComplex("it is longer than Checkweigh reads", 1);
  let cost = 0;
  let previous = { depth: 0, blank: true };

  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const { markers, column, rest } = containersOf(line);
    if (column > MAX_NESTING_COLUMN)
      throw new BodyTooComplex("its lists or quotes are nested too deeply", index + 1);
    const blank = line.trim() === "";
    const staysInside = markers === 0 && (blank || !previous.blank || /^(?: {2}|\s?\t)/.test(line));
    const depth = staysInside ? previous.depth : Math.max(markers, Math.ceil(column / 2));

    // micromark goes back over all that it has read at an underline, and wherever a container may end.
    const nextItem = markers === 1 && depth === previous.depth;
    const mayEnd = !nextItem && (depth > 0 || previous.depth > 0);
    const underline = !previous.blank && UNDERLINE.test(rest);
    const rescans = Number(mayEnd) + 4 * Number(underline);
    cost += 1 + 2 * markers + depth / 4 + (rescans * cost) / 1500;
    if (cost > MAX_COST) throw new BodyTooComplex("it has too many lines, list items and quotes", index + 1);
    previous = { depth, blank };
  }
}

/** The list markers and quote marks that start a line, the column where they end, and what follows. */
function containersOf(line: string): { markers: number; column: number; rest: string } {
  let markers = 0;
  let end = 0;
  CONTAINER.lastIndex = 0;
  while (end <= MAX_NESTING_COLUMN && CONTAINER.test(line)) {
    markers++;
    end = CONTAINER.lastIndex;
  }
  if (markers > 2 && RULE.test(line)) return { markers: 0, column: 0, rest: line };
  return { markers, column: widthOf(line.slice(0, end)), rest: line.slice(end) };
}

function widthOf(prefix: string): number {
  return prefix.replaceAll("\t", "    ").length;
}
