import { markEdits, tokenize, type HunkData, type HunkTokens } from "react-diff-view";
import { refractor } from "refractor";
import tsx from "refractor/lang/tsx.js";

refractor.register(tsx);

/** Extensions that are not a language's name or alias. */
const LANGUAGES: Record<string, string> = {
  jsx: "tsx",
  mjs: "js",
  cjs: "js",
  mts: "ts",
  cts: "ts",
  rs: "rust",
  h: "c",
  cc: "cpp",
  hpp: "cpp",
  pl: "perl",
  toml: "ini",
};

/** Tokenising is slow, and on one long line a grammar can take far longer, so these go without. */
const MOST_CHARACTERS = 30_000;
const LONGEST_LINE = 1000;

// The diff view takes a list of nodes, where refractor gives their root.
const highlighter = {
  highlight: (text: string, language: string) => refractor.highlight(text, language).children,
};

/** Syntax, and the edits within lines. Null for plain text. */
export function tokensOf(path: string, hunks: HunkData[]): HunkTokens | null {
  const lengths = hunks.flatMap(({ changes }) => changes.map(({ content }) => content.length));
  if (lengths.reduce((sum, length) => sum + length, 0) > MOST_CHARACTERS) return null;
  const extension = path.toLowerCase().split(/[./]/).at(-1) ?? "";
  const language = LANGUAGES[extension] ?? extension;
  const enhancers = [markEdits(hunks, { type: "line" })];
  return refractor.listLanguages().includes(language) && lengths.every((length) => length <= LONGEST_LINE)
    ? tokenize(hunks, { enhancers, highlight: true, language, refractor: highlighter })
    : tokenize(hunks, { enhancers });
}
