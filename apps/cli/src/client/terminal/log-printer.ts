import { stripVTControlCharacters } from "node:util";
import type { RunLog } from "../server/replies";
import { escaped, plain } from "./text";

/** Prints runs as they come, in pieces. What an agent or a script wrote is indented, so it cannot pass for a heading. */
export class LogPrinter {
  /** The labels that each run's lines have had. */
  private readonly labels = new Map<string, Set<string | null>>();
  private lastRun = "";
  private lastSource = "";

  get isEmpty(): boolean {
    return this.labels.size === 0;
  }

  print(run: RunLog): void {
    const out = run.id === this.lastRun ? [] : this.heading(run);
    const labels = this.labels.get(run.id) ?? new Set();
    this.labels.set(run.id, labels);
    for (const { kind, label, text } of run.lines) {
      const source = `-- ${plain(label === null ? kind : `${kind}: ${label}`)}`;
      if (source !== this.lastSource || kind !== "output") out.push(source);
      this.lastSource = source;
      labels.add(label);
      out.push(indented(text));
    }
    for (const { command, passed, output } of run.tests) {
      out.push(`-- test ${passed ? "passed" : "failed"}: ${plain(command)}`);
      // The end of its output outlasts a transcript that has expired. A failure's is repeated, to be found at once.
      if (output && (!passed || !labels.has(command))) out.push(indented(output));
    }
    if (run.outcome !== null) out.push(`-- ended: ${plain(run.outcome)}`);
    if (run.failure) out.push(indented(run.failure));
    process.stdout.write(out.map((line) => `${line}\n`).join(""));
  }

  private heading({ id, role, reviewer, runner, startedAt }: RunLog): string[] {
    const who = `${role}${reviewer ? ` (${reviewer})` : ""}${runner ? ` on ${runner}` : ""}`;
    const line = plain(`== ${who}, ${this.labels.has(id) ? "continued" : startedAt}`);
    const gap = this.isEmpty ? [] : [""];
    [this.lastRun, this.lastSource] = [id, ""];
    return [...gap, line];
  }
}

/** Colours are dropped. Anything else that a terminal would obey is spelt out. */
function indented(text: string): string {
  return text
    .replace(/\p{Cc}\[[\d;]*m/gu, stripVTControlCharacters)
    .replace(/\r?\n$/, "")
    .split(/\r\n?|\n/)
    .map((line) => `   ${line.replace(/[^\t]+/g, escaped)}`)
    .join("\n");
}
