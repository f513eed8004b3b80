import type { ShownDiff, ShownFile } from "@checkweigh/engine";
import { pageOf, type DiffPage } from "./diff-pages";

export interface FileView extends ShownFile {
  /** Its place in the list, from 1. Two names that are not UTF-8 can read the same, so a path cannot stand for it. */
  number: number;
  /** In words, what its lines do not show: that it is binary, a link or a submodule, or has a new mode. */
  notes: string[];
}

export interface FileList {
  totals: { files: number; additions: number; deletions: number };
  files: FileView[];
  conflicts: string[];
}

const PLAIN = "100644";
const MODES: Record<string, string> = {
  [PLAIN]: "plain file",
  "100755": "executable",
  "120000": "symbolic link",
  "160000": "submodule",
};

/** A card shows the first files open, up to these limits. */
const OPEN = { files: 8, lines: 300 };

/** A step with no code has an empty list. */
export function fileList(diff: ShownDiff | null): FileList {
  const files = (diff?.files ?? []).map((file, index): FileView => {
    const notes = [modeNote(file.previousMode, file.mode), file.isBinary ? "binary" : null];
    return { ...file, number: index + 1, notes: notes.filter((note) => note !== null) };
  });
  const sum = (count: "additions" | "deletions"): number =>
    files.reduce((total, file) => total + file[count], 0);
  return {
    totals: { files: files.length, additions: sum("additions"), deletions: sum("deletions") },
    files,
    conflicts: diff?.conflicts ?? [],
  };
}

function modeNote(before: string | null, after: string | null): string | null {
  if (before && after && before !== after)
    return `${MODES[before]} → ${MODES[after]} (mode ${before} → ${after})`;
  const mode = after ?? before ?? PLAIN;
  return mode === PLAIN ? null : (MODES[mode] ?? `mode ${mode}`);
}

/** The files that start open, by number. They come with the list, so that a small change is there all at once. */
export async function openFiles(diff: ShownDiff): Promise<Record<number, DiffPage>> {
  const pages: Record<number, DiffPage> = {};
  let { files, lines } = OPEN;
  for (const [index, { additions, deletions }] of diff.files.entries()) {
    const changed = additions + deletions;
    if (changed === 0 || changed > lines) continue;
    const page = await filePage(diff, index + 1, 1);
    if (page?.pages === 1) pages[index + 1] = page;
    lines -= changed;
    if (--files === 0) break;
  }
  return pages;
}

/** Null if there is no such file or page. */
export async function filePage(diff: ShownDiff, file: number, page: number): Promise<DiffPage | null> {
  const hunks = await diff.hunksOf(file - 1);
  return hunks ? pageOf(new TextDecoder().decode(hunks), page) : null;
}
