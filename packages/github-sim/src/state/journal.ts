import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** A record's key with its JSON, or with null once it is deleted. */
export type Change = [key: string, json: string | null];

const SLACK_BYTES = 8_000_000;

/** One line per transaction, so a kill leaves each transaction whole or absent. */
export class Journal {
  readonly records = new Map<string, string>();
  private compactedBytes = 0;
  private appendedBytes = 0;

  constructor(private readonly path: string) {
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    // What follows the last newline is a write that a kill cut short.
    text
      .split("\n")
      .slice(0, -1)
      .forEach((line, index) => this.apply(this.parse(line, index + 1)));
    this.compact();
  }

  append(changes: Change[]): void {
    const line = `${JSON.stringify(changes)}\n`;
    appendFileSync(this.path, line);
    this.apply(changes);
    this.appendedBytes += line.length;
    if (this.appendedBytes > this.compactedBytes + SLACK_BYTES) this.compact();
  }

  private parse(line: string, lineNumber: number): Change[] {
    try {
      return JSON.parse(line) as Change[];
    } catch {
      throw new Error(`${this.path} is damaged at line ${lineNumber}. Remove its folder to start afresh.`);
    }
  }

  private apply(changes: Change[]): void {
    for (const [key, json] of changes) {
      if (json === null) this.records.delete(key);
      else this.records.set(key, json);
    }
  }

  private compact(): void {
    const text = [...this.records].map((record) => `${JSON.stringify([record])}\n`).join("");
    writeFileSync(`${this.path}.new`, text, { mode: 0o600 });
    renameSync(`${this.path}.new`, this.path);
    this.compactedBytes = text.length;
    this.appendedBytes = 0;
  }
}
