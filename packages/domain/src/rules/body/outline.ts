import type { RootContent } from "mdast";
import { memoise } from "../../words/text/memoise";
import { closerOf, readBlocks, sourceOf, type Span, spanOf } from "../../words/text/markdown";
import { HISTORY_END, HISTORY_START, readBlockMarker, type SectionName, sectionNamed } from "./sections";
import { hasTable } from "./table";

export interface Section {
  name: SectionName;
  /** Its heading, or the marker that starts a history with no heading. */
  opener: RootContent;
  /** What follows, subsections included, but for those that are sections themselves and our marked blocks. */
  blocks: RootContent[];
}

/** Text of ours between two markers. Nothing in it counts as a heading, a todo or a question. */
export interface MarkedBlock extends Span {
  name: SectionName;
}

export interface Outline {
  text: string;
  sections: Section[];
  marked: MarkedBlock[];
  /** A last block that was never closed, and the line that closes it. */
  unclosed: { block: RootContent; closer: string } | null;
}

/** One step reads the same few bodies many times. Callers must not change an outline. */
export const outlineOf: (text: string) => Outline = memoise(readOutline, 64);

export function sectionsNamed({ sections }: Outline, name: SectionName): Section[] {
  return sections.filter((section) => section.name === name);
}

export function blocksIn(outline: Outline, name: SectionName): RootContent[] {
  return sectionsNamed(outline, name).flatMap((section) => section.blocks);
}

export function isMarker(block: RootContent, marker: string): boolean {
  return block.type === "html" && block.value.trim().toLowerCase() === marker;
}

function readOutline(text: string): Outline {
  const all = readBlocks(text);
  const { blocks, marked } = setMarkedAside(all);
  const last = all.at(-1);
  const closer = closerOf(text, last);
  return {
    text,
    sections: sectionsOf(text, blocks),
    marked,
    unclosed: last && closer ? { block: last, closer } : null,
  };
}

function setMarkedAside(all: RootContent[]): { blocks: RootContent[]; marked: MarkedBlock[] } {
  const blocks: RootContent[] = [];
  const marked: MarkedBlock[] = [];
  let open: { name: SectionName; index: number; start: number } | null = null;
  for (const block of all) {
    const marker = block.type === "html" ? readBlockMarker(block.value) : null;
    if (marker?.edge === "start")
      open = { name: marker.name, index: blocks.length, start: spanOf(block).start };
    blocks.push(block);
    if (marker?.edge !== "end" || open?.name !== marker.name) continue;
    marked.push({ name: open.name, start: open.start, end: spanOf(block).end });
    blocks.length = open.index;
    open = null;
  }
  return { blocks, marked };
}

/** Deeper than any heading, so that any heading ends it. */
const MARKER_DEPTH = 7;

function sectionsOf(text: string, blocks: RootContent[]): Section[] {
  const sections: Section[] = [];
  let open: { section: Section; depth: number }[] = [];
  const begin = (name: SectionName, opener: RootContent, depth: number, shared: RootContent[] = []): void => {
    const section = { name, opener, blocks: shared };
    sections.push(section);
    open.push({ section, depth });
  };

  for (const block of blocks) {
    // Without the table extension, a table above a `---` rule reads as a heading.
    if (block.type === "heading" && !hasTable(sourceOf(text, block))) {
      open = open.filter(({ depth }) => depth < block.depth);
      const name = sectionNamed(sourceOf(text, block));
      const parent = open.at(-1)?.section;
      // "Testing" under "Todo" is a group of todos.
      if (name)
        begin(name, block, block.depth, name === "Testing" && parent?.name === "Todo" ? parent.blocks : []);
      else parent?.blocks.push(block);
    } else if (isMarker(block, HISTORY_START) && open.at(-1)?.section.name !== "Iteration History") {
      begin("Iteration History", block, MARKER_DEPTH);
    } else {
      open.at(-1)?.section.blocks.push(block);
      if (isMarker(block, HISTORY_END) && open.at(-1)?.depth === MARKER_DEPTH) open.pop();
    }
  }
  return sections;
}
