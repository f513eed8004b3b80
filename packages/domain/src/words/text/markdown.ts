import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { assertTractable } from "./complexity";

export interface Span {
  start: number;
  end: number;
}

/** Only block structure matters here, and micromark is quadratic or worse on runs of inline syntax. */
const INLINE_CONSTRUCTS = [
  "attention",
  "autolink",
  "characterEscape",
  "characterReference",
  "codeText",
  "definition",
  "hardBreakEscape",
  "htmlText",
  "labelEnd",
  "labelStartImage",
  "labelStartLink",
];

/** The top-level blocks of a text, with offsets into it. Throws `BodyTooComplex`. */
export function readBlocks(text: string): RootContent[] {
  // micromark would drop a BOM and shift every offset by one.
  const source = text.replace(/^\uFEFF/, "\n");
  assertTractable(source);
  return fromMarkdown(source, { extensions: [{ disable: { null: INLINE_CONSTRUCTS } }] }).children;
}

export function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

export function sourceOf(text: string, node: Nodes): string {
  const { start, end } = spanOf(node);
  return text.slice(start, end);
}

/** The HTML blocks that a blank line does not end. */
const RAW_BLOCKS: [opens: RegExp, closes: RegExp, closer: string][] = [
  [/^<!--/, /-->/, "-->"],
  [/^<\?/, /\?>/, "?>"],
  [/^<!\[CDATA\[/, /\]\]>/, "]]>"],
  [/^<![a-z]/i, />/, ">"],
  [/^<(pre|script|style|textarea)(?=[\s>]|$)/i, /<\/(?:pre|script|style|textarea)>/i, "</$1>"],
];

/** The line that ends a code fence or HTML block which would swallow all that follows; else null. */
export function closerOf(text: string, block: RootContent | undefined): string | null {
  if (!block) return null;
  const source = sourceOf(text, block);
  if (block.type === "code") {
    const fence = /^(?:`{3,}|~{3,})/.exec(source)?.[0];
    if (!fence) return null;
    const closing = new RegExp(`[\\r\\n] {0,3}${fence[0]}{${fence.length},}[ \\t]*$`);
    return closing.test(source) ? null : fence;
  }
  if (block.type !== "html") return null;
  const html = source.trimStart();
  for (const [opens, closes, closer] of RAW_BLOCKS) {
    const opener = opens.exec(html)?.[0];
    if (opener) return closes.test(html) ? null : opener.replace(opens, closer);
  }
  return null;
}
