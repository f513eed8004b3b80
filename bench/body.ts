// How long a body of GitHub's greatest size takes to parse or refuse, by shape: npx tsx bench/body.ts
import { applyBodyEdits, BodyTooComplex, MAX_BODY_LENGTH, parseBody } from "@checkweigh/domain";

const ROW = "| 2026-12-25 06:00 | 1 | iterate | Pushed a change | 1a2b3c4 | - |\n";
const TABLE = "## History\n\n| Time | # | Phase | Action | SHA | Run |\n|-|-|-|-|-|-|\n";
const stairs = (depth: number): string =>
  Array.from({ length: depth }, (_, step) => `${"  ".repeat(step)}- a\n`).join("");

/** A start, and a unit that repeats to fill the body. */
const SHAPES: Record<string, [start: string, unit: string]> = {
  prose: ["", "The total is wrong when a basket holds two of the same thing.\n\n"],
  todos: ["## Todo\n", "- [ ] Round each line of the basket\n"],
  shortTodos: ["## Todo\n", "- [ ] a\n"],
  looseTodos: ["## Todo\n", "- [ ] a\n\n"],
  history: [TABLE, ROW],
  cells: [TABLE, "|a"],
  columns: [`## History\n${"|#".repeat(8000)}|Action\n${"|-".repeat(8001)}\n`, "|1\n"],
  lines: ["", "a\n"],
  blankLines: ["", "\n"],
  paragraphs: ["", "a\n\n"],
  headings: ["", "# Todo\n"],
  underlines: ["", "a\n=\n"],
  quotedUnderlines: ["", "> a\n> =\n"],
  quotes: ["", "> a\n\n"],
  emptyQuotes: ["", ">\n\n"],
  lazyQuote: ["> a\n", "b\n"],
  indentedLazyQuote: ["> a\n", "  b\n"],
  unevenQuotes: [">> a\n", "> b\n"],
  lazyList: ["- a\n", "b\n"],
  indentedLazyList: ["- - - a\n", "  b\n"],
  lazyDeepQuote: [`${">".repeat(30)} a\n`, "> b\n"],
  deepQuote: ["", ">"],
  deepList: ["", "- "],
  nestedLists: ["", `${"- ".repeat(30)}a\n`],
  nestedQuotes: ["", `${">".repeat(60)}a\n\n`],
  stairs: ["", stairs(30)],
  blanksInStairs: [stairs(30), "\n"],
  sublists: ["", "- a\n  - b\n"],
  alternatingLists: ["", "- a\n+ a\n"],
  listsAndQuotes: ["", "- a\n> a\n"],
  listsAndHeadings: ["", "- a\n# a\n"],
  listedFences: ["", "- ```\n"],
  fences: ["", "```\n"],
  indentedCode: ["    a\n", "\n"],
  comments: ["", "<!--\n"],
  brackets: ["## Todo\n- [ ] ", "["],
  links: ["", "[a]("],
  emphasis: ["", "*a_"],
  backticks: ["", "`a``"],
  spaces: ["## Todo\n- [ ] a", " "],
  headingSpaces: ["# a", " #"],
  headingTags: ["# ", "<"],
  attributes: ["<a", " b"],
};

function timed(work: () => unknown): { ms: number; refusedAt: number | null } {
  const started = performance.now();
  let refusedAt: number | null = null;
  try {
    work();
  } catch (error) {
    if (!(error instanceof BodyTooComplex)) throw error;
    refusedAt = error.line;
  }
  return { ms: Math.round(performance.now() - started), refusedAt };
}

const fill = ([start, unit]: [string, string]): string =>
  (start + unit.repeat(MAX_BODY_LENGTH / unit.length)).slice(0, MAX_BODY_LENGTH);

// A refusal is instant, so a refused shape is timed at the most lines that are accepted.
const results = Object.entries(SHAPES).map(([shape, parts]) => {
  const body = fill(parts);
  const full = timed(() => parseBody(body));
  if (full.refusedAt === null) return { shape, ...full };
  const accepted = body.split("\n", full.refusedAt - 2).join("\n");
  return { shape, ...full, ms: Math.max(full.ms, timed(() => parseBody(accepted)).ms) };
});
console.table(results);

const fullHistory = fill([TABLE, ROW]);
const row = { kind: "history", iteration: 2, phase: "iterate", action: "Landed", sha: null } as const;
console.log(
  JSON.stringify({
    worstMs: Math.max(...results.map(({ ms }) => ms)),
    fullHistoryEditMs: timed(() => applyBodyEdits(fullHistory, [row], "2026-12-25T06:00:00Z")).ms,
  }),
);
