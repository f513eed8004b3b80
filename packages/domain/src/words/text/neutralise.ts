import type { ClosingSyntax } from "../snapshot/capabilities";
import { codeIn, editApart, inlineCodeIn } from "./code-spans";
import { BodyTooComplex } from "./complexity";
import { closerOf, readBlocks, type Span } from "./markdown";

/** A zero-width space. Unlike an escape, it is unseen wherever in Markdown it lands. */
const BREAK = "\u200B";

/** Control characters but tab and line feed, and those that reorder or hide text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Cs}\u202A-\u202E\u2066-\u2069\uFEFF\u{E0000}-\u{E007F}]/gu;

/** For text that is shown among our own, whose words and numbers it could otherwise reverse. */
export function withoutBidi(text: string): string {
  return text.replace(/[\u202A-\u202E\u2066-\u2069]/g, "");
}

/** What `neutralise` breaks on every forge. `neutraliseFor` breaks what one forge adds to it. */
const COMMON_CLOSING: ClosingSyntax = {
  keywords: ["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"],
  references: ["#", "gh-", "/issues/", "/pull/"],
};
export const COMMON_KEYWORD = keywordPattern(COMMON_CLOSING.keywords);
export const COMMON_REFERENCE = /#\W{0,3}\d|gh\\?-\d|\/(?:issues|pull)\/\d/i;

/** Orders to skip CI, the forge's or another service's: in brackets, and as a trailer. */
export const SKIPS_CI = [/\[(?=(?:skip[ _-]\w+|\w+[ _-]skip|no[ _-]ci)\])/gi, /skip-(?=checks\s*:)/gi];

/** Each matches what a break goes after. */
const TRIGGERS = [
  /(?<![a-z\d])@(?=[a-z\d])/gi, // a mention
  /<(?=[a-z/!?])/gi, // a tag or a comment
  /!(?=\[)/g, // an image
  /&(?=#|[a-z][a-z\d]{1,31};)/gi, // an entity, which could spell any of these
  /^[^\S\n\u2028\u2029]*(?=\/[a-z])/gim, // a slash command
  ...SKIPS_CI,
];
/** In code only our own markers mean anything. */
const MARKER = /<(?=!-- checkweigh:)/g;

/**
 * Makes untrusted Markdown safe inside a comment, an issue or a pull request: it closes no issue, mentions nobody,
 * gives no command, holds no HTML or image, and leaves no code fence open. Code is left as it is, unless the text
 * `becomesCommit`, where code can close an issue or skip CI too. Clip first, then call this.
 */
export function neutralise(text: string, { becomesCommit = false } = {}): string {
  const clean = printable(text);
  const safe = closeFence(defuse(clean, codeIn(clean)));
  return becomesCommit ? breakKeywords(breakAfter(SKIPS_CI, safe), COMMON_KEYWORD, COMMON_REFERENCE) : safe;
}

/** As `neutralise`, for a table cell or a list item. */
export function neutraliseLine(text: string): string {
  const line = oneLine(text);
  const isFence = /^(?:```|~~~)/.test(line);
  return (isFence ? BREAK : "") + defuse(line, isFence ? [] : inlineCodeIn(line));
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/**
 * Breaks the ways of closing an issue that this forge has beyond the common ones. It is for a whole text, ours and
 * the neutralised parts together: it leaves our own `Closes #1` as it is.
 */
export function neutraliseFor({ keywords, references }: ClosingSyntax, text: string): string {
  const ownKeywords = keywords.filter((word) => !COMMON_CLOSING.keywords.includes(word.toLowerCase()));
  const ownReferences = references
    .filter((prefix) => !COMMON_CLOSING.references.includes(prefix.toLowerCase()))
    // Markdown's escapes may stand between the characters.
    .map((prefix) => `${Array.from(prefix, escapeRegExp).join("\\\\?")}\\W{0,3}\\d`);
  let safe = text;
  if (ownKeywords.length > 0) {
    const anyReference = new RegExp([COMMON_REFERENCE.source, ...ownReferences].join("|"), "i");
    safe = breakKeywords(safe, keywordPattern(ownKeywords), anyReference);
  }
  if (ownReferences.length > 0)
    safe = breakKeywords(safe, COMMON_KEYWORD, new RegExp(ownReferences.join("|"), "i"));
  return safe;
}

/** What a reader sees of neutralised text. */
export function withoutBreaks(text: string): string {
  return text.replaceAll(BREAK, "");
}

/** Wraps text in a code fence that it cannot close. It changes no text, so it is no guard against markers. */
export function fence(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const marks = "`".repeat(longestRun + 1);
  return `${marks}\n${text.replaceAll("\0", "")}${text.endsWith("\n") ? "" : "\n"}${marks}`;
}

/** At most `max` UTF-16 units, cut between characters as a reader sees them, with an ellipsis if cut. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  if (max < 1) return "";
  const cut = GRAPHEMES.segment(text.slice(0, max + 2)).containing(max - 1)?.index ?? 0;
  return `${text.slice(0, cut)}…`;
}

const GRAPHEMES = new Intl.Segmenter("en");

export function printable(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(UNPRINTABLE, "");
}

function defuse(text: string, code: Span[]): string {
  return editApart(text, code, {
    prose: (part) => breakKeywords(breakAfter(TRIGGERS, part), COMMON_KEYWORD, COMMON_REFERENCE),
    code: (part) => breakAfter([MARKER], part),
  });
}

function breakAfter(triggers: RegExp[], text: string): string {
  return triggers.reduce((safe, trigger) => safe.replace(trigger, `$&${BREAK}`), text);
}

function keywordPattern(words: string[]): RegExp {
  return new RegExp(`(?<![a-z\\d])(?:${words.map(escapeRegExp).join("|")})(?![a-z\\d])`, "gi");
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Puts a break after the first letter of each keyword that a reference may follow. */
function breakKeywords(text: string, keyword: RegExp, reference: RegExp): string {
  if (!reference.test(text)) return text;
  return text.replace(keyword, (word, at: number) =>
    mayReferAhead(text.slice(at + word.length, at + LOOK_AHEAD), LOOK_AHEAD - word.length, reference)
      ? word.replace(/^./u, `$&${BREAK}`)
      : word,
  );
}

const LOOK_AHEAD = 400;

/** Whether the next word holds a reference, or runs on for all of `window` characters, so that we cannot tell. */
function mayReferAhead(ahead: string, window: number, reference: RegExp): boolean {
  const [next = ""] = /^[^a-z\d]*\S*/i.exec(ahead) ?? [];
  return next.length === window || next.includes("[") || reference.test(next);
}

function closeFence(text: string): string {
  if (!/```|~~~/.test(text)) return text;
  try {
    const closer = closerOf(text, readBlocks(text).at(-1));
    return closer ? `${text}${text.endsWith("\n") ? "" : "\n"}${closer}` : text;
  } catch (error) {
    if (!(error instanceof BodyTooComplex)) throw error;
    return text.replace(/([`~])(?=\1\1)/g, `$1${BREAK}`);
  }
}

/** A path or a command, as inline code. */
export function code(text: string): string {
  return neutraliseLine(`\`${oneLine(clip(text, 200)).replaceAll("`", "'")}\``);
}
