/** A path as git has it, one character to a byte: it need not be UTF-8. */
export type RawPath = string;

export const GITLINK = "160000";
export const ABSENT = "000000";
export const NO_OBJECT = "0".repeat(40);

export interface RawChange {
  status: string;
  oldMode: string;
  oldSha: string;
  mode: string;
  sha: string;
  path: RawPath;
  previousPath: RawPath | null;
}

export function readable(path: RawPath): string {
  return Buffer.from(path, "latin1").toString();
}

/** The records of `-z` output. */
export function recordsOf(output: Buffer): RawPath[] {
  return output.toString("latin1").split("\0").slice(0, -1);
}

export function asInput(records: RawPath[]): Buffer {
  return Buffer.from(records.map((record) => `${record}\0`).join(""), "latin1");
}

/** For `update-index -z --index-info`. */
export function indexInfo(entries: Pick<RawChange, "mode" | "sha" | "path">[]): Buffer {
  return asInput(entries.map(({ mode, sha, path }) => `${mode} ${sha}\t${path}`));
}

/** Reads output that starts with NUL-ended records, and may go on as something else. */
export class RecordReader {
  private offset = 0;

  constructor(private readonly output: Buffer) {}

  next(): RawPath {
    const found = this.output.indexOf(0, this.offset);
    const end = found < 0 ? this.output.length : found;
    const record = this.output.toString("latin1", this.offset, end);
    this.offset = end + 1;
    return record;
  }

  /** Whether the next record starts with this character. */
  startsWith(character: string): boolean {
    return this.output[this.offset] === character.charCodeAt(0);
  }

  /** The entries of `--raw -z`. */
  changes(): RawChange[] {
    const changes = [];
    while (this.startsWith(":")) {
      const [oldMode = "", mode = "", oldSha = "", sha = "", score = ""] = this.next().slice(1).split(" ");
      const previousPath = score.startsWith("R") ? this.next() : null;
      changes.push({ status: score.charAt(0), oldMode, oldSha, mode, sha, previousPath, path: this.next() });
    }
    return changes;
  }

  rest(): Buffer {
    return this.output.subarray(this.offset);
  }
}
