interface ChangedLine {
  /** With its sign. */
  text: string;
  /** On the new side. A removed line has that of the line which follows it. */
  number: number;
}

/**
 * Takes two unified diffs of one file, and gives the function from a line number on the first's new side to the same
 * line on the second's. Null unless both add and remove the same lines.
 */
export function followLines(from: string, to: string): ((line: number) => number) | null {
  const [before, after] = [changedLinesOf(from), changedLinesOf(to)];
  const isSame = before.length === after.length && before.every(({ text }, at) => text === after[at]?.text);
  if (!isSame || before.length === 0) return null;
  const shifts = before.map(({ number }, at) => ({ number, by: (after[at]?.number ?? number) - number }));
  return (line) => {
    const distance = ({ number }: { number: number }): number => Math.abs(number - line);
    return line + shifts.reduce((best, one) => (distance(one) < distance(best) ? one : best)).by;
  };
}

function changedLinesOf(hunks: string): ChangedLine[] {
  const changed: ChangedLine[] = [];
  let number = 0;
  for (const text of hunks.split("\n")) {
    const start = /^@@ -\S+ \+(\d+)/.exec(text)?.[1];
    if (start) number = Number(start);
    if (/^[+-]/.test(text)) changed.push({ text, number });
    if (/^[+ ]/.test(text)) number += 1;
  }
  return changed;
}
