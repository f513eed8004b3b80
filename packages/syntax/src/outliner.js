// The parser's process. It reads a list of files as JSON, prints "ready", and then prints one line for each file.
import { extname } from "node:path";
import { json } from "node:stream/consumers";
import python from "@ast-grep/lang-python";
import { parse, registerDynamicLanguage } from "@ast-grep/napi";
import { blank, commentsByPattern } from "./comments.js";
import { JAVASCRIPT, PYTHON, TSX, TYPESCRIPT } from "./languages.js";
import { mutantsIn } from "./mutants.js";

const LANGUAGES = new Map([
  ...[".js", ".jsx", ".mjs", ".cjs"].map((extension) => [extension, JAVASCRIPT]),
  ...[".ts", ".mts", ".cts"].map((extension) => [extension, TYPESCRIPT]),
  [".tsx", TSX],
  [".py", PYTHON],
]);

/**
 * @param {import("@checkweigh/engine").SourceFile} file
 * @returns {import("@checkweigh/domain").SourceOutline}
 */
function outline({ path, text, mutate }) {
  const language = LANGUAGES.get(extname(path).toLowerCase());
  if (!language) return { bare: blank(text, commentsByPattern(path, text)), mutants: null };
  const root = parse(language.grammar, text).root();
  const comments = root.findAll({ rule: language.comment }).map((node) => node.range());
  const spans = comments.map(({ start, end }) => [start.index, end.index]);
  return { bare: blank(text, spans), mutants: mutate.length > 0 ? mutantsIn(root, language, mutate) : [] };
}

/** Waits until the line has left, since the next file may end the process. */
function print(line) {
  const oneLine = line.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  return new Promise((resolve) => process.stdout.write(`${oneLine}\n`, resolve));
}

registerDynamicLanguage({ python });
await print("ready");
for (const file of await json(process.stdin)) await print(JSON.stringify(outline(file)));
