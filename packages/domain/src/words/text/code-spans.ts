import type { Nodes } from "mdast";
import { BodyTooComplex } from "./complexity";
import { readBlocks, sourceOf, spanOf, type Span } from "./markdown";

/**
 * Whether a fence after a tab opens code depends on where the text is put, such as in a list or a quote. The same goes
 * for any text that begins with an indent.
 */
const TABBED_FENCE = /^[ >]*\t[ \t>]*(?:```|~~~)/m;
const TABLE_RULE = /^[ \t>|:]*-[-| \t:]*$/m;
/** Where a backtick may belong to a link, so that renderers could pair the later ones otherwise than we do. */
const DOUBTFUL = /\\`|\]\((?![^\s`()]*\))|\]\[(?![^`[\]]*\])|\]:/;

/**
 * The parts of a Markdown text that any renderer shows as code, once its HTML is broken: fenced blocks and inline
 * spans, in order. Whatever is in doubt is left out.
 */
export function codeIn(text: string): Span[] {
  if (!/`|~~~/.test(text)) return [];
  if (/^\n*[ \t]/.test(text) || TABBED_FENCE.test(text)) return [];
  try {
    const source = text.replaceAll("<", "x");
    return readBlocks(source).flatMap((block) => codeOf(source, block));
  } catch (error) {
    if (error instanceof BodyTooComplex) return [];
    throw error;
  }
}

function codeOf(text: string, node: Nodes): Span[] {
  const [span, source] = [spanOf(node), sourceOf(text, node)];
  if (node.type === "code") return /^(?:```|~~~)/.test(source) ? [span] : [];
  if (node.type === "paragraph" || node.type === "heading")
    return inlineCodeIn(source).map(({ start, end }) => ({
      start: span.start + start,
      end: span.start + end,
    }));
  return "children" in node ? node.children.flatMap((child) => codeOf(text, child)) : [];
}

/** The spans of one paragraph, up to the first that is in doubt. */
export function inlineCodeIn(paragraph: string): Span[] {
  const mayBeTable = TABLE_RULE.test(paragraph);
  const runs = [...paragraph.matchAll(/`+/g)];
  const spans: Span[] = [];
  let opener: RegExpExecArray | undefined;
  for (const run of runs) {
    if (!opener) {
      const before = paragraph.slice(spans.at(-1)?.end ?? 0, run.index + 1);
      if (DOUBTFUL.test(before) || /:\/\/|www\./i.test(before.split(/\s/).at(-1) ?? "")) break;
      opener = run;
    } else if (run[0] === opener[0]) {
      const span = { start: opener.index, end: run.index + run[0].length };
      const inside = paragraph.slice(span.start, span.end);
      if (inside.includes("\n") || (mayBeTable && inside.includes("|"))) break;
      spans.push(span);
      opener = undefined;
    }
  }
  return spans;
}

/** Edits the text between the spans with `prose`, and the spans with `code`. */
export function editApart(
  text: string,
  spans: Span[],
  edit: { prose(text: string): string; code(text: string): string },
): string {
  const parts = spans.map(
    ({ start, end }, index) =>
      edit.prose(text.slice(spans[index - 1]?.end ?? 0, start)) + edit.code(text.slice(start, end)),
  );
  return parts.join("") + edit.prose(text.slice(spans.at(-1)?.end ?? 0));
}
