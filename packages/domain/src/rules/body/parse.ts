import type { BodyStructure } from "../verify/tree";
import { memoise } from "../../words/text/memoise";
import { historyRows, historyTables } from "./history";
import { checkboxesIn, isManual, notesIn } from "./items";
import { type Span, spanOf } from "../../words/text/markdown";
import { blocksIn, isMarker, type Outline, outlineOf } from "./outline";
import { HISTORY_END, HISTORY_START, type SectionName } from "./sections";

export { BodyTooComplex, MAX_BODY_LENGTH } from "../../words/text/complexity";

export interface Todo {
  text: string;
  checked: boolean;
  manual: boolean;
}

/** Throws `BodyTooComplex`, as does everything that reads a body. */
export function parseBody(text: string | null): BodyStructure {
  return structureOf(text ?? "");
}

const structureOf = memoise(readStructure, 64);

function readStructure(text: string): BodyStructure {
  const outline = outlineOf(text);
  const names = new Set([...outline.sections, ...outline.marked].map(({ name }) => name));
  const todos = readTodos(text);
  const questions = checkboxesIn(outline, "Questions");
  return {
    hasDescription: names.has("Description"),
    hasTodos: names.has("Todo"),
    hasHistory: names.has("Iteration History"),
    hasAgentNotes: names.has("Agent Notes"),
    hasQuestions: names.has("Questions"),
    hasAffectedAreas: names.has("Affected Areas"),
    hasRequirements: names.has("Requirements"),
    hasApproach: names.has("Approach"),
    hasAcceptanceCriteria: names.has("Acceptance Criteria"),
    hasTesting: names.has("Testing"),
    hasRelated: names.has("Related"),
    todoStats: {
      total: todos.length,
      completed: todos.filter((todo) => todo.checked).length,
      uncheckedNonManual: todos.filter((todo) => !todo.checked && !todo.manual).length,
    },
    questionStats: {
      total: questions.length,
      answered: questions.filter((question) => question.checked).length,
    },
    historyEntries: historyRows(outline).map((row) => row.entry),
  };
}

export function readTodos(text: string | null): Todo[] {
  return checkboxesIn(outlineOf(text ?? ""), "Todo").map(({ text, checked }) => ({
    text,
    checked,
    manual: isManual(text),
  }));
}

/** The body without our history, notes and marked blocks. What a person wrote among them stays. */
export function authorText(text: string | null): string {
  const outline = outlineOf(text ?? "");
  const pieces: string[] = [];
  let from = 0;
  for (const { start, end } of ourSpans(outline).sort((a, b) => a.start - b.start)) {
    pieces.push(outline.text.slice(from, start));
    from = Math.max(from, end);
  }
  pieces.push(outline.text.slice(from));
  return pieces
    .map((piece) =>
      piece
        .replace(/^\uFEFF/, "")
        .replace(/\r\n?/g, "\n")
        .replace(/^\s*\n/, "")
        .trimEnd(),
    )
    .filter((piece) => piece !== "")
    .join("\n\n");
}

const OUR_SECTIONS: SectionName[] = ["Iteration History", "Agent Notes"];

function ourSpans(outline: Outline): Span[] {
  const headings = outline.sections.filter(
    ({ name, blocks }) =>
      OUR_SECTIONS.includes(name) ||
      (blocks.length === 0 && outline.marked.some((block) => block.name === name)),
  );
  const markers = blocksIn(outline, "Iteration History").filter(
    (block) => isMarker(block, HISTORY_START) || isMarker(block, HISTORY_END),
  );
  return [
    ...headings.map(({ opener }) => spanOf(opener)),
    ...markers.map(spanOf),
    ...historyTables(outline),
    ...notesIn(outline),
    ...outline.marked,
  ];
}
