import { codeIn, editApart } from "./code-spans";
import { COMMON_KEYWORD, COMMON_REFERENCE, printable, SKIPS_CI, withoutBreaks } from "./neutralise";

const WIDTH = 72;
const MENTION = /(?<![\w`./-])@[a-z\d][\w/-]*(?:\.[\w-]+)*/gi;
/** With any marks that end the keyword's emphasis, which a word put before them would break. */
const KEYWORD_AND_GAP = new RegExp(`${COMMON_KEYWORD.source}:?[*_~]{0,3}[\\s:]*`, "gi");

/**
 * Makes untrusted text safe in a commit message or a title, which are not Markdown and last for ever. So it changes
 * words, and hides nothing in them: "fixes #7" becomes "fixes issue #7", and "[skip ci]" becomes "[-skip ci]".
 */
export function inertInCommit(text: string): string {
  const clean = withoutBreaks(printable(text));
  const quoted = editApart(clean, codeIn(clean), {
    prose: (part) => part.replace(MENTION, "`$&`"),
    code: (part) => part,
  });
  const running = SKIPS_CI.reduce((safe, order) => safe.replace(order, "$&-"), quoted);
  return running.replace(KEYWORD_AND_GAP, (found, at: number) => {
    const next = /^[^a-z\d]*\S*/i.exec(running.slice(at + found.length, at + found.length + 400))?.[0] ?? "";
    return COMMON_REFERENCE.test(next) ? `${found.trimEnd()} issue ` : found;
  });
}

/** Breaks long lines between words, under a list item's text. Code, and a word that is too long, stay as they are. */
export function wrap(text: string): string {
  let isFenced = false;
  return text
    .split("\n")
    .flatMap((line) => {
      const isFence = /^\s*(?:```|~~~)/.test(line);
      if (isFence) isFenced = !isFenced;
      return isFence || isFenced || /^(?: {4}|\t)/.test(line) ? [line] : wrapLine(line);
    })
    .join("\n");
}

function wrapLine(line: string): string[] {
  if (line.length <= WIDTH) return [line];
  const lead = /^ *(?:(?:[-*+]|\d+[.)]) +)?/.exec(line)?.[0] ?? "";
  const [first = "", ...words] = line.slice(lead.length).match(/(?:`[^`]{1,60}`|\S)+/g) ?? [];
  const lines = [lead + first];
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    // Git takes a line that begins with # for a comment when a message is edited.
    if (joined.length <= WIDTH || word.startsWith("#")) lines[lines.length - 1] = joined;
    else lines.push(" ".repeat(lead.length) + word);
  }
  return lines;
}
