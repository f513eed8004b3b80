import { clip } from "./neutralise";

// eslint-disable-next-line no-control-regex -- Colours and cursor moves start with ESC.
const ANSI = /\u001b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\u0007\u001b\n]{0,2048}(?:\u0007|\u001b\\))?|\0/g;
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;
const FOLDING = /^##\[(?:endgroup|debug)\]/;
const FAILURE =
  /\b(?:errors?|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|traceback|not ok)\b|(?:error|exception):|\bERR!|[✗✘✖×●]/i;
const SUCCESS = /^\s*(?:[✓✔√]|ok\b|PASS\b)|\bPASSED\b/;
const NONE_FAILED = /\b0 (?:errors?|fail\w*)|\b(?:errors?|fail\w*):? 0\b/gi;
const JOB_FAILED = "##[error]";

const LINES_BEFORE = 3;
const LINES_AFTER = 12;
const LONGEST_LINE = 500;
const GAP = "…";

/** The part of a CI log that explains its failure: the first errors with their context, and the end. */
export function failingPart(log: string, maxChars: number): string {
  const lines = readLines(log, Math.min(LONGEST_LINE, Math.floor(maxChars / 2)));
  const whole = lines.join("\n");
  if (whole.length <= maxChars) return whole;

  const kept = new Set<number>();
  let used = GAP.length;
  const keep = (index: number, budget: number): boolean => {
    const line = lines[index];
    if (line === undefined || kept.has(index)) return true;
    const gap = kept.has(index - 1) || kept.has(index + 1) ? 0 : GAP.length + 1;
    if (used + line.length + 1 + gap > budget) return false;
    used += line.length + 1 + gap;
    kept.add(index);
    return true;
  };
  // Actions goes on to log its clean-up after the step that failed.
  const lastError = lines.findLastIndex((line) => line.startsWith(JOB_FAILED));
  const end = lastError === -1 ? lines.length - 1 : lastError;
  const keepTail = (budget: number): void => {
    for (let index = end; index >= 0 && keep(index, budget); index--);
  };

  keepTail(maxChars / 4);
  for (const [index, line] of lines.entries()) {
    if (!isFailure(line)) continue;
    if (!keep(index, maxChars)) break;
    for (let step = 1; step <= LINES_AFTER && index + step <= end && keep(index + step, maxChars); step++);
    for (let step = 1; step <= LINES_BEFORE && keep(index - step, maxChars); step++);
  }
  keepTail(maxChars);

  const picked = [...kept]
    .sort((a, b) => a - b)
    .flatMap((index) => (index === 0 || kept.has(index - 1) ? [lines[index]] : [GAP, lines[index]]));
  return clip(picked.join("\n"), maxChars);
}

/** All of a CI log, without its colours and timestamps. */
export function plainLog(log: string): string {
  return `${readLines(log, Infinity).join("\n")}\n`;
}

function readLines(log: string, longest: number): string[] {
  return log
    .replace(ANSI, "")
    .trimEnd()
    .split("\n")
    .map((line) => line.replace(TIMESTAMP, "").trimEnd())
    .map((line) => clip(line.slice(line.lastIndexOf("\r") + 1), longest)) // A progress bar redraws after a CR.
    .filter((line) => !FOLDING.test(line));
}

function isFailure(line: string): boolean {
  return FAILURE.test(line) && !SUCCESS.test(line) && FAILURE.test(line.replace(NONE_FAILED, ""));
}
