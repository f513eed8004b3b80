/** An inbox entry's. That of a diverged step has a second part. */
const ID = /\b[0-9a-f]{12}(?:-\w+)?/g;

/** Compares the output that the tutorial shows with the real one, and learns which real id each shown one stands for. */
export class ShownOutput {
  private readonly ids = new Map<string, string>();

  withRealIds(text: string): string {
    return text.replace(ID, (id) => this.ids.get(id) ?? id);
  }

  /** The shown lines that were not printed. Their order is free, as that of an inbox depends on timing. */
  missingFrom(printed: string, shown: string[]): string[] {
    const lines = printed.split("\n").map(squeezed);
    return shown.filter((line) => {
      const known = squeezed(this.withRealIds(line));
      const newIds = (line.match(ID) ?? []).filter((id) => !this.ids.has(id));
      const wanted = patternOf(known, newIds);
      const found = lines.map((one) => wanted.exec(one)).find(Boolean);
      if (found) newIds.forEach((id, index) => this.ids.set(id, found[index + 1]));
      return !found;
    });
  }
}

function squeezed(line: string): string {
  return line.trim().replace(/\s+/g, " ");
}

/** `…` is any text. A pull request may have any number, since the demo opens several at once. */
function patternOf(line: string, newIds: string[]): RegExp {
  const source = line
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replaceAll("…", ".*")
    .replace(/ #\d+/g, " #\\d+")
    .replace(ID, (id) => (newIds.includes(id) ? "(\\S+)" : id));
  return new RegExp(`^${source}$`);
}
