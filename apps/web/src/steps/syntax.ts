import { markEdits, tokenize, type HunkData, type HunkTokens } from "react-diff-view";
import bash from "refractor/lang/bash.js";
import cpp from "refractor/lang/cpp.js";
import csharp from "refractor/lang/csharp.js";
import css from "refractor/lang/css.js";
import go from "refractor/lang/go.js";
import ini from "refractor/lang/ini.js";
import java from "refractor/lang/java.js";
import json from "refractor/lang/json.js";
import kotlin from "refractor/lang/kotlin.js";
import markdown from "refractor/lang/markdown.js";
import php from "refractor/lang/php.js";
import python from "refractor/lang/python.js";
import ruby from "refractor/lang/ruby.js";
import rust from "refractor/lang/rust.js";
import sql from "refractor/lang/sql.js";
import swift from "refractor/lang/swift.js";
import tsx from "refractor/lang/tsx.js";
import yaml from "refractor/lang/yaml.js";
import { refractor } from "refractor/lib/core.js";

// The bundler drops what the package's main entry registers. Each grammar brings those that it extends.
for (const grammar of [
  bash,
  cpp,
  csharp,
  css,
  go,
  ini,
  java,
  json,
  kotlin,
  markdown,
  php,
  python,
  ruby,
  rust,
  sql,
  swift,
  tsx,
  yaml,
])
  refractor.register(grammar);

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
