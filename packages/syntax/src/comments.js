import { basename, extname } from "node:path";

// An unclosed string or comment matches up to its end, so that no text is searched twice.
const STRING = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/;
const HASH = /(?<!\S)#(?![![]).*/;
const SLASHES = /\/\/(?!go:).*/;
const BLOCK = /\/\*[^]*?(?:\*\/|$)/;
const DASHES = /--.*/;
const MARKUP = /<!--[^]*?(?:-->|$)/;

/** By extension, or by name for a file that has none. */
const STYLES = [
  [
    "c h cc cpp cxx hpp cs go java kt kts scala swift rs dart groovy gradle proto zig jsonc scss less",
    SLASHES,
    BLOCK,
  ],
  [
    "sh bash zsh bats rb pl pm r ex exs yml yaml toml cfg ini cmake nix pyi makefile dockerfile .gitignore",
    HASH,
  ],
  ["php tf", SLASHES, BLOCK, HASH],
  ["css", BLOCK],
  ["sql", DASHES, BLOCK],
  ["lua hs elm", DASHES],
  ["html xml svg vue svelte", MARKUP],
];

/**
 * The comments of a language that has no parser here. In one that is not listed, every line is code.
 * @param {string} path
 * @param {string} text
 * @returns {[number, number][]}
 */
export function commentsByPattern(path, text) {
  const kind = (extname(path).slice(1) || basename(path)).toLowerCase();
  const isScript = /^#!.*\b(?:sh|bash|python3?|ruby|perl)\b/.test(text.slice(0, 200));
  const [, ...patterns] =
    STYLES.find(([kinds]) => kinds.split(" ").includes(kind)) ?? (isScript ? ["", HASH] : []);
  if (patterns.length === 0) return [];
  const tokens = new RegExp(`${STRING.source}|(${patterns.map(({ source }) => source).join("|")})`, "g");
  return [...text.matchAll(tokens)]
    .filter(([, comment]) => comment)
    .map(({ index, 0: token }) => [index, index + token.length]);
}

/**
 * @param {string} text
 * @param {[number, number][]} spans in order
 * @returns {string}
 */
export function blank(text, spans) {
  let [bare, done] = ["", 0];
  for (const [start, end] of spans) {
    if (start < done) continue;
    bare += text.slice(done, start) + text.slice(start, end).replace(/[^\n]/g, "");
    done = end;
  }
  return bare + text.slice(done);
}
