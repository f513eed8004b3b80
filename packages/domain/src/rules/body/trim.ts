import type { BodyEdit } from "./body-edit";
import { noteText } from "./edits";
import { entryFor, historyRows } from "./history";
import type { Splice } from "./insert";
import { notesIn, plainText } from "./items";
import type { Span } from "../../words/text/markdown";
import type { Outline } from "./outline";

/**
 * Removals that free `needed` characters: history rows oldest first, then notes. Null if they cannot.
 * The rows and notes of `edits` stay, since the write that they belong to is yet to be verified.
 */
export function makeRoom(outline: Outline, needed: number, edits: BodyEdit[]): Splice[] | null {
  const newRows = edits.map((edit) => edit.kind === "history" && entryFor(outline, edit).row?.start);
  const newNotes = edits.map((edit) => edit.kind === "note" && plainText(noteText(edit.text)));
  const expendable: Span[] = [
    ...historyRows(outline).filter(({ start }) => !newRows.includes(start)),
    ...notesIn(outline).filter(({ text }) => !newNotes.includes(text)),
  ];

  const removals: Splice[] = [];
  let freed = 0;
  for (const { start, end } of expendable) {
    if (freed >= needed) break;
    const removal = { start: endOfLineAbove(outline.text, start), end, text: "" };
    removals.push(removal);
    freed += removal.end - removal.start;
  }
  return freed >= needed ? removals : null;
}

function endOfLineAbove(text: string, offset: number): number {
  let at = offset;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  if (text[at - 1] === "\n") at--;
  return text[at - 1] === "\r" ? at - 1 : at;
}
