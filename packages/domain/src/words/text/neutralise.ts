import { BodyTooComplex } from "./complexity";
import { closerOf, readBlocks } from "./markdown";

/** A zero-width space. Unlike an escape, it works and is unseen in prose, code and commit messages alike. */
const BREAK = "\u200B";

/** Control characters but tab and line feed, and those that reorder or hide text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Cs}\u202A-\u202E\u2066-\u2069\uFEFF\u{E0000}-\u{E007F}]/gu;

/** The first letter of a word that closes an issue when a reference follows it. */
const CLOSING_KEYWORD =
  /(?<![a-z\d])(?:c(?=lose[sd]?(?![a-z\d]))|f(?=ix(?:e[sd])?(?![a-z\d]))|r(?=esolve[sd]?(?![a-z\d])))/gi;
const REFERENCE = /#\W{0,3}\d|gh\\?-\d|\/(?:issues|pull)\/\d/i;

/** Each matches what a break goes after. */
const TRIGGERS = [
  /(?<![a-z\d])@(?=[a-z\d])/gi, // a mention
  /<(?=[a-z/!?])/gi, // a tag or a comment
  /!(?=\[)/g, // an image
  /&(?=#|[a-z][a-z\d]{1,31};)/gi, // an entity, which could spell any of these
  /^[^\S\n\u2028\u2029]*(?=\/[a-z])/gim, // a slash command
  /\[(?=(?:skip[ _-]\w+|\w+[ _-]skip|no[ _-]ci)\])/gi, // an order to skip CI, GitHub's or another service's
  /skip-(?=checks\s*:)/gi, // the same as a trailer
];

/**
 * Makes untrusted text safe inside a comment, a pull request or a commit message: it closes no issue, mentions
 * nobody, gives no command, skips no CI, holds no HTML or image, and leaves no code fence open. Clip first, then
 * call this.
 */
export function neutralise(text: string): string {
  return closeFence(defuse(text));
}

/** As `neutralise`, for a title, a table cell or a list item. */
export function neutraliseLine(text: string): string {
  return defuse(printable(text).replace(/\s+/g, " ").trim()).replace(/^(?=```|~~~)/, BREAK);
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

function printable(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(UNPRINTABLE, "");
}

function defuse(text: string): string {
  const broken = TRIGGERS.reduce((safe, trigger) => safe.replace(trigger, `$&${BREAK}`), printable(text));
  if (!REFERENCE.test(broken)) return broken;
  return broken.replace(CLOSING_KEYWORD, (initial, at: number) =>
    mayReferAhead(broken.slice(at, at + LOOK_AHEAD)) ? initial + BREAK : initial,
  );
}

const LOOK_AHEAD = 400;

/** Whether the word after this keyword holds a reference, or is too far or too long to tell. */
function mayReferAhead(ahead: string): boolean {
  const [reach = "", next = ""] = /^[a-z]+([^a-z\d]*\S*)/i.exec(ahead) ?? [];
  return reach.length === LOOK_AHEAD || next.includes("[") || REFERENCE.test(next);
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
  return `\`${neutraliseLine(clip(text, 200)).replaceAll("`", "'")}\``;
}
