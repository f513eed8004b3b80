import { createHash } from "node:crypto";
import type { ChangedFile, DiffSummary } from "@checkweigh/domain";
import { readable, RecordReader, type RawChange } from "../git/records";
import { lfsContentsOf } from "../lfs/contents";
import type { Mirror } from "../mirror/mirror";
import { OUR_MARKER } from "../mirror/trees";
import { scanForSecrets, type SecretScan } from "../secrets/scan";
import { addedLines } from "./added-lines";
import { digestOf } from "./digest";
import { createMemo } from "./memo";

const STATUSES: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };
const ANY_MARKER = /^(<{7}|>{7}) /;

/** By the patch, which stays the same while the base moves on under a change. */
const scans = createMemo<SecretScan>(500);

export async function summarize(mirror: Mirror, from: string, to: string): Promise<DiffSummary> {
  // With `--text`, a NUL byte in a file does not hide its other lines.
  const format = ["-z", "--raw", "--numstat", "-p", "-U0", "--text", "--irreversible-delete"];
  const output = new RecordReader(await mirror.run(["diff-tree", "-r", "-M", ...format, from, to]));
  const files = output.changes().map((change) => withCounts(change, output));
  // An empty record ends the counts.
  output.next();

  const patch = output.rest();
  const added = await addedLines(patch);
  const texts = [...added, ...(await lfsContentsOf(mirror.layout, added))];
  const key = `${createHash("sha256").update(patch).digest("hex")} ${texts.length}`;
  const scan = await scans(key, () => scanForSecrets(texts));
  const adding = (pattern: RegExp): string[] =>
    added.filter(({ lines }) => lines.some((line) => pattern.test(line))).map(({ path }) => path);
  const conflictMarkers = adding(OUR_MARKER);
  const markerLookalikes = adding(ANY_MARKER).filter((path) => !conflictMarkers.includes(path));
  return { digest: digestOf(patch), files, ...scan, conflictMarkers, markerLookalikes };
}

export function withCounts({ status, path, previousPath }: RawChange, counts: RecordReader): ChangedFile {
  const [additions, deletions] = counts.next().split("\t");
  // A rename's two paths follow as records of their own.
  if (previousPath !== null) {
    counts.next();
    counts.next();
  }
  return {
    path: readable(path),
    previousPath: previousPath && readable(previousPath),
    status: STATUSES[status] ?? "modified",
    additions: Number(additions) || 0,
    deletions: Number(deletions) || 0,
  };
}
