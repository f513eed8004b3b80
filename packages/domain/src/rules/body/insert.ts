import type { RootContent } from "mdast";
import { sourceOf, type Span, spanOf } from "../../words/text/markdown";
import { type Outline, sectionsNamed } from "./outline";
import type { SectionName } from "./sections";

/** Replaces a span with text whose line ends are LF. */
export interface Splice extends Span {
  text: string;
}

/** Applies splices that do not overlap, with the body's own line ends. */
export function applySplices(text: string, splices: Splice[]): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  let result = "";
  let from = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(from, splice.start) + splice.text.replaceAll("\n", lineEnd);
    from = splice.end;
  }
  return result + text.slice(from);
}

export function insertAt(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

/** Adds a block at the end of a section, which is made if the body has none. */
export function appendToSection(outline: Outline, name: SectionName, markdown: string): Splice {
  const section = sectionsNamed(outline, name).at(-1);
  if (section) return insertAfter(outline, section.blocks.at(-1) ?? section.opener, `\n${markdown}`);

  const added = `## ${name}\n\n${markdown}`;
  const log = outline.sections.find(
    (other) => LOGS.indexOf(other.name) > LOGS.indexOf(name) && startsLine(outline, other.opener),
  );
  return log ? insertAt(spanOf(log.opener).start, `${added}\n\n`) : appendToBody(outline, added);
}

/** These grow, so new sections go above them. */
const LOGS: SectionName[] = ["Agent Notes", "Iteration History"];

function startsLine({ text }: Outline, block: RootContent): boolean {
  return block.type === "heading" && /[\r\n]/.test(text.charAt(spanOf(block).start - 1));
}

/** Adds lines right below a block, and keeps what follows from running into them. */
export function insertAfter(outline: Outline, block: RootContent, lines: string): Splice {
  const { text, unclosed } = outline;
  if (block === unclosed?.block) return appendToBody(outline, lines.trimStart());

  const contentEnd =
    spanOf(block).start + sourceOf(text, block).replace(/(?<![ \t\r\n])[ \t\r\n]+$/, "").length;
  const offset = contentEnd + text.slice(contentEnd).search(/[\r\n]|$/);
  const [gap = ""] = /^[ \t\r\n]*/.exec(text.slice(offset)) ?? [];
  if (offset + gap.length === text.length) return insertAt(offset, `\n${lines}`);
  // An indented block would become part of our list item; a comment ends the list.
  if (/(?: {2}|\t ?)$/.test(gap)) return insertAt(offset, `\n${lines}\n\n<!-- -->`);
  const blankLineFollows = gap.split(/\r\n?|\n/).length > 2;
  return insertAt(offset, `\n${lines}${blankLineFollows ? "" : "\n"}`);
}

function appendToBody({ text, unclosed }: Outline, markdown: string): Splice {
  const endsLine = /^\uFEFF?$|[\r\n]$/.test(text);
  const endsBlankLine = /^\uFEFF?$|(?:\n\r?\n|\r\r)$/.test(text);
  const closing = unclosed ? `${unclosed.closer}\n\n` : endsBlankLine ? "" : "\n";
  return insertAt(text.length, `${endsLine ? "" : "\n"}${closing}${markdown}\n`);
}
