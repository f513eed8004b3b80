import type { DiffSummary } from "@checkweigh/domain";
import type { AddedLines } from "../diff/added-lines";
import { withScanner } from "./thread";
import { windowsOf, type Window } from "./windows";

export type SecretScan = Pick<DiffSummary, "secrets" | "unscanned">;

const LIMIT_MS = 30_000;
/** One finding makes a change Critical, so more than these would only swell what is stored. */
const MOST = { inFile: 20, inAll: 200 };
/** In characters, with each file counted as `FILE_COST` more. A change within one batch is a small one. */
const BATCH = 100_000;
const FILE_COST = 500;

/** Looks for secrets off this thread. The files that it could not finish are named, and never pass for clean. */
export async function scanForSecrets(files: AddedLines[], limitMs = LIMIT_MS): Promise<SecretScan> {
  if (files.length === 0) return { secrets: [] };
  const size = files.reduce(
    (sum, { lines }) => lines.reduce((total, line) => total + line.length, sum + FILE_COST),
    0,
  );
  return withScanner(size > BATCH ? "large" : "small", limitMs, async (scan) => {
    const found = new Map<string, Map<string, DiffSummary["secrets"][number]>>();
    const isFull = (path: string): boolean => (found.get(path)?.size ?? 0) >= MOST.inFile;
    const secrets = (): DiffSummary["secrets"] =>
      [...found.values()].flatMap((inFile) => [...inFile.values()]).slice(0, MOST.inAll);

    for (const batch of batchesOf(files, isFull)) {
      const matches = await scan(batch.map(({ path, content }) => ({ path, content })));
      if (!matches) {
        const paths = files.map(({ path }) => path);
        return {
          secrets: secrets(),
          unscanned: [...new Set(paths.slice(paths.indexOf(batch[0]?.path ?? "")))],
        };
      }
      for (const [index, { path, lineAt }] of batch.entries()) {
        for (const { rule, offset } of matches[index]?.toSorted((a, b) => a.offset - b.offset) ?? []) {
          const line = isFull(path) ? null : lineAt(offset);
          if (line !== null)
            found.set(path, (found.get(path) ?? new Map()).set(`${line} ${rule}`, { path, line, rule }));
        }
      }
    }
    return { secrets: secrets() };
  });
}

function* batchesOf(files: AddedLines[], isFull: (path: string) => boolean): Generator<Window[]> {
  let batch: Window[] = [];
  let size = 0;
  for (const file of files) {
    for (const window of windowsOf(file)) {
      if (isFull(file.path)) break;
      batch.push(window);
      size += window.content.length + FILE_COST;
      if (size < BATCH) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}
