import { pathMatcher } from "@checkweigh/domain";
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

/** A change of more files than this starts as a list. In a smaller one, files start open up to this many lines. */
const OPEN = { files: 8, lines: 300 };

/** By name alone: an attribute or a header would let an agent fold away a file of its choice. */
export const isGenerated = pathMatcher(
  [
    "**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,go.sum,*.lock}",
    "**/*.{min.js,min.css,js.map,css.map,pb.go}",
    "**/{*_pb2.py,*.generated.*,__generated__/**}",
  ],
  { anyCase: false },
);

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
  if (diff.files.filter(({ path }) => !isGenerated(path)).length > OPEN.files) return pages;
  let { lines } = OPEN;
  for (const [index, { path, additions, deletions }] of diff.files.entries()) {
    const changed = additions + deletions;
    if (changed === 0 || changed > lines || isGenerated(path)) continue;
    const page = await filePage(diff, index + 1, 1);
    if (page?.pages === 1) pages[index + 1] = page;
    lines -= changed;
  }
  return pages;
}

/** Null if there is no such file or page. With `earlier`, it starts from the file as that change left it. */
export async function filePage(
  diff: ShownDiff,
  file: number,
  page: number,
  earlier?: ShownDiff | null,
): Promise<DiffPage | null> {
  const from = earlier?.versions[earlier.files.findIndex(({ path }) => path === diff.files[file - 1]?.path)];
  const hunks = await diff.hunksOf(file - 1, from);
  return hunks ? pageOf(new TextDecoder().decode(hunks), page) : null;
}

/** The numbers of the files that differ from what `earlier` made of them, and the paths that only `earlier` changes. */
export function changedSince(earlier: ShownDiff, diff: ShownDiff): { files: number[]; dropped: string[] } {
  const versionsOf = ({ files, versions }: ShownDiff): string[] =>
    files.map(({ path }, index) => JSON.stringify([path, versions[index]]));
  const seen = new Set(versionsOf(earlier));
  const paths = new Set(diff.files.map(({ path }) => path));
  return {
    files: versionsOf(diff).flatMap((version, index) => (seen.has(version) ? [] : index + 1)),
    dropped: earlier.files.map(({ path }) => path).filter((path) => !paths.has(path)),
  };
}
