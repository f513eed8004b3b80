import type { Instant } from "../../words/instant";
import { clip, neutraliseLine } from "../../words/text/neutralise";
import type { HistoryEntry } from "../verify/tree";
import { memoise } from "../../words/text/memoise";
import type { BodyEdit } from "./body-edit";
import { plainText } from "./items";
import { sourceOf, type Span, spanOf } from "../../words/text/markdown";
import { blocksIn, type Outline } from "./outline";
import { lettersOf } from "./sections";
import { readTable, type Table, writeRow } from "./table";

export const HISTORY_HEADER = ["Time", "#", "Phase", "Action", "SHA", "Run"];
const EMPTY = "-";
const LONGEST_CELL = 300;

export interface HistoryRow extends Span {
  entry: HistoryEntry;
  sha: string;
}

function columnOf(title: string): string {
  const letters = lettersOf(title);
  if (letters === "iter" || (letters === "" && title.includes("#"))) return "iteration";
  return letters === "date" ? "time" : letters;
}

export function historyTables(outline: Outline): Table[] {
  return blocksIn(outline, "Iteration History").flatMap((block) => {
    if (block.type !== "paragraph" && block.type !== "heading") return [];
    const table = readTable(sourceOf(outline.text, block), spanOf(block).start);
    return table?.header.map(columnOf).includes("action") ? [table] : [];
  });
}

const asCell = memoise((text: string) => readCell(neutraliseLine(clip(text, LONGEST_CELL))), 64);

export const historyRows: (outline: Outline) => HistoryRow[] = memoise(readRows, 64);

function readRows(outline: Outline): HistoryRow[] {
  return historyTables(outline).flatMap(({ header, rows }) => {
    const columns = new Map(header.map((title, index) => [columnOf(title), index]));
    return rows.flatMap(({ start, end, cells }) => {
      const cell = (column: string): string => readCell(cells[columns.get(column) ?? -1] ?? "");
      const iteration = Number(cell("iteration").replace(/[#*`]/g, ""));
      if (!Number.isFinite(iteration)) return [];
      return [
        { start, end, entry: { iteration, phase: cell("phase"), action: cell("action") }, sha: cell("sha") },
      ];
    });
  });
}

/** The last table, unless it lacks a column that a row needs in order to be found again. */
export function tableToExtend(outline: Outline): Table | undefined {
  const table = historyTables(outline).at(-1);
  const columns = table?.header.map(columnOf) ?? [];
  return ["iteration", "phase", "sha"].every((column) => columns.includes(column)) ? table : undefined;
}

/**
 * The entry that an edit stands for, and its row if that is already there. Verification matches an action by
 * its start, so an action that an earlier row would pass for is numbered, as in "Pushed (2)".
 */
export function entryFor(
  outline: Outline,
  edit: Extract<BodyEdit, { kind: "history" }>,
): { entry: HistoryEntry; sha: string; row: HistoryRow | undefined } {
  const { iteration } = edit;
  const [phase, base, sha] = [asCell(edit.phase), asCell(edit.action), asCell(edit.sha?.slice(0, 7) ?? "")];
  const peers = historyRows(outline).filter(
    ({ entry }) => entry.iteration === iteration && entry.phase === phase,
  );
  const numbered = (count: number): string => (count === 1 ? base : `${base} (${count})`.trim());

  const row = peers.find(
    (peer) => peer.sha === sha && [base, numbered(numberOf(peer.entry.action))].includes(peer.entry.action),
  );
  if (row) return { entry: row.entry, sha, row };
  let count = 1;
  while (peers.some((peer) => peer.entry.action.startsWith(numbered(count)))) count++;
  return { entry: { iteration, phase, action: numbered(count) }, sha, row };
}

export function writeHistoryRow(header: string[], entry: HistoryEntry, sha: string, at: Instant): string {
  const cells = new Map([
    ["time", at.slice(0, 16).replace("T", " ")],
    ["iteration", String(entry.iteration)],
    ["phase", entry.phase],
    ["action", entry.action],
    ["sha", sha],
  ]);
  return writeRow(header.map((title) => neutraliseLine(cells.get(columnOf(title)) ?? "") || EMPTY));
}

function numberOf(action: string): number {
  return Number(/\((\d{1,6})\)$/.exec(action)?.[1] ?? 1);
}

function readCell(cell: string): string {
  const text = plainText(cell);
  return text === EMPTY ? "" : text;
}
