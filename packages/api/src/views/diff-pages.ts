export interface DiffPage {
  /** Hunks that can be read alone: a page that starts within a hunk gets a header with its line numbers. */
  text: string;
  pages: number;
  /** Its last line is too long for one page, and goes on in the next. */
  endsMidLine: boolean;
}

/** What a browser lays out without a pause. */
const PAGE = { lines: 2000, characters: 100_000 };

/** One page of a file's hunks, counted from 1. Null past the last. */
export function pageOf(hunks: string, wanted: number): DiffPage | null {
  let page = { number: 1, lines: 0, characters: 0 };
  let text = "";
  let endsMidLine = false;
  for (const { piece, oldLine, newLine, goesOn } of piecesOf(hunks)) {
    const isFull = page.lines >= PAGE.lines || page.characters >= PAGE.characters;
    // "No newline at end of file" stays with the line that it is about.
    if (isFull && !piece.startsWith("\\")) page = { number: page.number + 1, lines: 0, characters: 0 };
    if (page.number === wanted) {
      if (page.lines === 0 && !piece.startsWith("@@")) text = `@@ -${oldLine} +${newLine} @@ continued\n`;
      text += `${piece}\n`;
      endsMidLine = goesOn;
    }
    page.lines++;
    page.characters += piece.length;
  }
  return wanted <= page.number ? { text, pages: page.number, endsMidLine } : null;
}

interface Piece {
  piece: string;
  oldLine: number;
  newLine: number;
  goesOn: boolean;
}

/** Each line with its numbers. One that is longer than a page comes in pieces, each with the line's sign. */
function* piecesOf(hunks: string): Generator<Piece> {
  let [oldLine, newLine] = [0, 0];
  for (const [line] of hunks.matchAll(/[^\n]+/g)) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (header) [oldLine, newLine] = [Number(header[1]), Number(header[2])];
    const sign = line.charAt(0);
    let start = 1;
    do {
      const limit = start + PAGE.characters;
      // A character of two code units is not parted.
      const end = (line.codePointAt(limit - 1) ?? 0) > 0xffff ? limit + 1 : limit;
      yield { piece: sign + line.slice(start, end), oldLine, newLine, goesOn: end < line.length };
      start = end;
    } while (start < line.length);
    if (sign === " " || sign === "-") oldLine++;
    if (sign === " " || sign === "+") newLine++;
  }
}
