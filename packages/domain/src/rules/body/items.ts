import type { RootContent } from "mdast";
import { withoutBreaks } from "../../words/text/neutralise";
import { sourceOf, type Span, spanOf } from "../../words/text/markdown";
import { blocksIn, type Outline } from "./outline";

export interface Checkbox {
  text: string;
  checked: boolean;
  /** The offset of the character between the brackets. */
  mark: number;
}

export interface Note extends Span {
  text: string;
}

/** Text as it is compared: on one line, without the breaks that neutralise it. */
export function plainText(text: string): string {
  return withoutBreaks(text).replace(/\s+/g, " ").trim();
}

export function checkboxesIn(outline: Outline, name: "Todo" | "Questions"): Checkbox[] {
  return blocksIn(outline, name).flatMap(checkboxesOf);
}

export function checkboxesOf(node: RootContent): Checkbox[] {
  if (node.type === "list" || node.type === "blockquote") return node.children.flatMap(checkboxesOf);
  if (node.type !== "listItem") return [];
  const nested = node.children.flatMap(checkboxesOf);
  const [first] = node.children;
  if (first?.type !== "paragraph") return nested;

  // With inline syntax off, the value is the source without the marks of the lists and quotes around it.
  const value = first.children.map((child) => ("value" in child ? child.value : " ")).join("");
  const mark = /^\[([ \txX])\]\s+\S/.exec(value)?.[1];
  if (!mark) return nested;
  return [
    { text: plainText(value.slice(3)), checked: mark.trim() !== "", mark: spanOf(first).start + 1 },
    ...nested,
  ];
}

export function isManual(todo: string): boolean {
  return /\[manual\\?\]|[*_]\(manual\)[*_]/i.test(todo);
}

export function questionId(question: string): string | null {
  return /`id:([^`\s]+)`$/i.exec(question)?.[1] ?? null;
}

/** An id as it can stand in inline code. */
export function writtenId(id: string): string {
  return id.replace(/[^\w.:-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`) || "%";
}

/** Our notes are the list items under Agent Notes that start with a day. */
export function notesIn(outline: Outline): Note[] {
  return blocksIn(outline, "Agent Notes")
    .flatMap((block) => (block.type === "list" ? block.children : []))
    .flatMap((item) => {
      const source = sourceOf(outline.text, item).trimEnd();
      const dated = /^[-+*] \d{4}-\d\d-\d\d: /.exec(source)?.[0];
      if (!dated) return [];
      // A line that a person typed right below a note is part of the item, but is not indented as ours are.
      const [ours = ""] = source.split(/[\r\n](?=\S)/, 1);
      const { start } = spanOf(item);
      return [{ start, end: start + ours.trimEnd().length, text: plainText(ours.slice(dated.length)) }];
    });
}
