import type { FileRole } from "./roles";

/** Changed lines with no unchanged one among them. Each side is a slice of that side's lines, counted from 0. */
export interface LineHunk {
  base: { start: number; end: number };
  head: { start: number; end: number };
}

/** Replaces the text from `start` to `end`, which begins on `line`, counted from 1. */
export interface Mutant {
  line: number;
  start: number;
  end: number;
  replacement: string;
}

export interface SourceOutline {
  /** The text with its comments and docstrings blanked, line for line. */
  bare: string;
  /** Null for a language that has no parser. */
  mutants: Mutant[] | null;
}

export interface SourceText {
  /** Each with its line end. A side on which the file does not exist has none. */
  lines: string[];
  /** The same without comments and trailing space. */
  bare: string[];
}

export interface FileText {
  base: SourceText;
  head: SourceText;
  hunks: LineHunk[];
  /** `unparsed` if the parser gave up on this file. */
  mutants: Mutant[] | "noParser" | "unparsed";
}

export interface FileChange {
  path: string;
  /** Null if the file is new. */
  basePath: string | null;
  isDeleted: boolean;
  role: FileRole;
  /** A binary file or a link is `opaque`: it can be undone only whole. */
  content: FileText | "opaque" | "submodule" | "unread";
  changedLines: number;
  hasNewMode: boolean;
}

export type FileEdit =
  | { kind: "write"; path: string; text: string }
  /** As that commit has it. */
  | { kind: "restore"; path: string; commit: string }
  | { kind: "delete"; path: string };

export function textOf({ content }: FileChange): FileText | null {
  return typeof content === "string" ? null : content;
}

export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function sourceText(text: string, bare: string): SourceText {
  const blanked = bare.replace(/^\uFEFF/, "").split("\n");
  const lines = splitLines(text);
  return { lines, bare: lines.map((_, index) => blanked[index]?.trimEnd() ?? "") };
}

/** Splits the hunks of a unified diff at every unchanged line. */
export function lineHunksIn(diff: string): LineHunk[] {
  const hunks: LineHunk[] = [];
  const at = { base: 0, head: 0 };
  let open: LineHunk | null = null;
  for (const line of diff.split("\n")) {
    if (line.startsWith("\\")) continue;
    if (line.startsWith("-") || line.startsWith("+")) {
      if (!open) {
        open = { base: { start: at.base, end: at.base }, head: { start: at.head, end: at.head } };
        hunks.push(open);
      }
      const side = line.startsWith("-") ? "base" : "head";
      open[side].end = ++at[side];
      continue;
    }
    open = null;
    const [, base, head] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
    at.base = base ? Math.max(Number(base) - 1, 0) : at.base + 1;
    at.head = head ? Math.max(Number(head) - 1, 0) : at.head + 1;
  }
  return hunks;
}

/** The head's line, counted from 1, nearest to where the base had the line with this index. */
export function placeInHead({ hunks, head }: FileText, index: number): number {
  const hunk = hunks.findLast(({ base }) => base.start <= index);
  const moved = !hunk
    ? index
    : index < hunk.base.end
      ? hunk.head.start
      : index - hunk.base.end + hunk.head.end;
  return Math.max(1, Math.min(moved + 1, head.lines.length));
}
