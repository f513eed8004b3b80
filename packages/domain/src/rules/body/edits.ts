import type { List } from "mdast";
import { clip, neutralise, neutraliseLine } from "../../words/text/neutralise";
import { dayOf, type Instant } from "../../words/instant";
import type { BodyEdit } from "./body-edit";
import { entryFor, HISTORY_HEADER, tableToExtend, writeHistoryRow } from "./history";
import { appendToSection, applySplices, insertAfter, insertAt, type Splice } from "./insert";
import {
  type Checkbox,
  checkboxesIn,
  checkboxesOf,
  notesIn,
  plainText,
  questionId,
  writtenId,
} from "./items";
import { readBlocks, sourceOf, spanOf } from "../../words/text/markdown";
import { blocksIn, isMarker, type Outline, sectionsNamed } from "./outline";
import { blockMarker, HISTORY_END, type SectionName } from "./sections";
import { writeRow } from "./table";

const LONGEST_ITEM = 2000;
const LONGEST_NOTE = 4000;

/** The splices that make an edit; none if the body already shows it. */
export function splicesFor(outline: Outline, edit: BodyEdit, at: Instant): Splice[] {
  switch (edit.kind) {
    case "history":
      return addHistory(outline, edit, at);
    case "tick":
    case "untick": {
      const named = new Set(edit.todos.flatMap((todo) => [plainText(todo), todoAsWritten(todo)]));
      const todos = checkboxesIn(outline, "Todo").filter(({ text }) => named.has(text));
      return setTicks(todos, edit.kind === "tick");
    }
    case "addTodos": {
      const wanted = new Map(edit.todos.map(itemText).map((todo) => [plainText(todo), todo]));
      for (const known of ["", ...checkboxesIn(outline, "Todo").map(({ text }) => text)])
        wanted.delete(known);
      return addItems(
        outline,
        "Todo",
        [...wanted.values()].map((todo) => `[ ] ${todo}`),
      );
    }
    case "note": {
      const note = noteText(edit.text);
      const plain = plainText(note);
      if (plain === "" || notesIn(outline).some(({ text }) => text === plain)) return [];
      return addItems(outline, "Agent Notes", [`${dayOf(at)}: ${note.replace(/\n(?=[^\n])/g, "\n  ")}`]);
    }
    case "ask":
      if (questionsWithId(outline, edit.id).length > 0) return [];
      return addItems(outline, "Questions", [`[ ] ${itemText(edit.text)} \`id:${writtenId(edit.id)}\``]);
    case "answered":
      return setTicks(questionsWithId(outline, edit.id), true);
    case "section":
      return setBlock(outline, edit.name, edit.markdown);
  }
}

export function noteText(text: string): string {
  return neutralise(clip(text, LONGEST_NOTE).trim()).trim();
}

/** A todo as `readTodos` gives it once we have added it. */
export function todoAsWritten(text: string): string {
  return plainText(itemText(text));
}

function itemText(text: string): string {
  return neutraliseLine(clip(text, LONGEST_ITEM));
}

function questionsWithId(outline: Outline, id: string): Checkbox[] {
  return checkboxesIn(outline, "Questions").filter(({ text }) => questionId(text) === writtenId(id));
}

function setTicks(checkboxes: Checkbox[], wanted: boolean): Splice[] {
  return checkboxes
    .filter(({ checked }) => checked !== wanted)
    .map(({ mark }) => ({ start: mark, end: mark + 1, text: wanted ? "x" : " " }));
}

function addItems(outline: Outline, name: SectionName, items: string[]): Splice[] {
  if (items.length === 0) return [];
  const list = blocksIn(outline, name).findLast(
    (block): block is List =>
      block.type === "list" && (name === "Agent Notes" || checkboxesOf(block).length > 0),
  );
  const bullet = list && !list.ordered ? sourceOf(outline.text, list).trimStart().charAt(0) : "-";
  const lines = items.map((item) => `${bullet} ${item}`).join("\n");
  return [list ? insertAfter(outline, list, lines) : appendToSection(outline, name, lines)];
}

function addHistory(outline: Outline, edit: Extract<BodyEdit, { kind: "history" }>, at: Instant): Splice[] {
  const { entry, sha, row } = entryFor(outline, edit);
  if (row) return [];
  const table = tableToExtend(outline);
  if (table) return [insertAt(table.end, `\n${writeHistoryRow(table.header, entry, sha, at)}`)];

  const newTable = [
    writeRow(HISTORY_HEADER),
    writeRow(HISTORY_HEADER.map(() => "---")),
    writeHistoryRow(HISTORY_HEADER, entry, sha, at),
  ].join("\n");
  const section = sectionsNamed(outline, "Iteration History").at(-1);
  const blocks = section ? [section.opener, ...section.blocks] : [];
  const aboveEndMarker = blocks[blocks.findLastIndex((block) => isMarker(block, HISTORY_END)) - 1];
  if (aboveEndMarker) return [insertAfter(outline, aboveEndMarker, `\n${newTable}`)];
  return [appendToSection(outline, "Iteration History", newTable)];
}

function setBlock(outline: Outline, name: SectionName, markdown: string): Splice[] {
  const content = demoteHeadings(neutralise(markdown.trim())).replace(/\n+$/, "");
  const text = `${blockMarker("start", name)}\n\n${content}\n\n${blockMarker("end", name)}`;
  const block = outline.marked.find((marked) => marked.name === name);
  if (!block) return [appendToSection(outline, name, text)];
  const current = outline.text.slice(block.start, block.end).replace(/\r\n?/g, "\n");
  return current === text ? [] : [{ start: block.start, end: block.end, text }];
}

/** So that an agent's heading does not look like the start of another section. */
function demoteHeadings(markdown: string): string {
  const splices = readBlocks(markdown).flatMap((block) => {
    const marks = block.type === "heading" && /^#{1,2}(?=\s)/.exec(sourceOf(markdown, block))?.[0];
    return marks ? [insertAt(spanOf(block).start, "#".repeat(3 - marks.length))] : [];
  });
  return applySplices(markdown, splices);
}
