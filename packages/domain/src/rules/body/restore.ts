import type { BodyVersion } from "../../words/snapshot/people";

type Apply = (body: string) => string;

/**
 * What the body would be had none of our writes of these edits crossed someone else's: every other change in
 * the edit history, in order, and then ours. `apply` makes our edits, and leaves a text that has them as it is.
 */
export function intendedBody(
  { body, versions }: { body: string; versions: BodyVersion[] },
  apply: Apply,
): string {
  if (apply(body) !== body) return apply(body);
  const known = versions.flatMap(({ editor, body }) => (body === null ? [] : [{ editor, body }]));
  const [first, ...later] = known;
  const before = known.at(-2)?.body;
  if (!first || before === undefined || known.at(-1)?.body !== body || apply(before) === body) return body;

  let [previous, text] = [first.body, first.body];
  // Logins cannot tell, since with a personal token the maintainer is the bot.
  const couldBeOurs = new Set([apply(text)]);
  for (const version of later) {
    if (!version.editor.isViewer || !couldBeOurs.has(version.body)) {
      text =
        previous === text ? version.body : mergeLines(previous, alike(previous, text, apply), version.body);
      couldBeOurs.add(apply(text)).add(apply(version.body));
    }
    previous = version.body;
  }
  return apply(text);
}

/** With our edits if `previous` has them, so that they are no part of the difference between the two. */
function alike(previous: string, text: string, apply: Apply): string {
  return apply(previous) === previous ? apply(text) : text;
}

interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

/** All that differs, as one stretch of `from` and what stands in its place. */
function hunkOf(from: string[], to: string[]): Hunk {
  const shortest = Math.min(from.length, to.length);
  let [start, tail] = [0, 0];
  while (start < shortest && from[start] === to[start]) start += 1;
  while (start + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail += 1;
  return { start, end: from.length - tail, lines: to.slice(start, to.length - tail) };
}

/** Both changes to `base`. Where they rewrite the same lines the newer wins, as it would have on GitHub. */
function mergeLines(base: string, older: string, newer: string): string {
  if (older === base || older === newer) return newer;
  const lines = base.split("\n");
  const [a, b] = [hunkOf(lines, older.split("\n")), hunkOf(lines, newer.split("\n"))];
  // Two writers who each put back the same lost lines must not double them.
  if (a.start === a.end && a.lines.every((line) => b.lines.includes(line))) return newer;
  const [top, bottom] = b.end <= a.start ? [b, a] : [a, b];
  if (top.end > bottom.start) return newer;
  return [
    ...lines.slice(0, top.start),
    ...top.lines,
    ...lines.slice(top.end, bottom.start),
    ...bottom.lines,
    ...lines.slice(bottom.end),
  ].join("\n");
}
