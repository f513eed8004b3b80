import { parseDiff, type HunkData } from "react-diff-view";

export interface DiffFile {
  path: string;
  /** What its lines do not show: a rename, a new mode, binary content. */
  notes: string[];
  hunks: HunkData[];
  added: number;
  removed: number;
}

/** Headers are read here because the library drops modes, and misreads binary patches and quoted paths. */
export function diffFiles(diff: string): DiffFile[] {
  return diff
    .split(/(?<=\n)(?=diff --git )/)
    .filter((text) => text.trim())
    .map(diffFile);
}

function diffFile(text: string): DiffFile {
  const start = text.indexOf("\n@@ ");
  const header = (start < 0 ? text : text.slice(0, start)).split("\n");
  const field = (name: string): string | undefined =>
    header.find((line) => line.startsWith(name))?.slice(name.length);
  const hunks =
    start < 0 ? [] : (parseDiff(`diff --git a/x b/x\n--- a/x\n+++ b/x${text.slice(start)}`)[0]?.hunks ?? []);
  const changes = hunks.flatMap((hunk) => hunk.changes);
  const created = field("new file mode ");
  const notes = [
    created && (created === "100644" ? "added" : `added with mode ${created}`),
    field("deleted file mode ") && "deleted",
    field("rename from ") && `renamed from ${field("rename from ")}`,
    field("copy from ") && `copied from ${field("copy from ")}`,
    field("new mode ") && `mode ${field("old mode ")} → ${field("new mode ")}`,
    (field("Binary files ") ?? field("GIT binary patch")) !== undefined && "binary",
  ];
  return {
    path: field("rename to ") ?? field("copy to ") ?? pathIn(field("diff --git ") ?? ""),
    notes: notes.filter((note) => typeof note === "string"),
    hunks,
    added: changes.filter(({ type }) => type === "insert").length,
    removed: changes.filter(({ type }) => type === "delete").length,
  };
}

/** `a/PATH b/PATH`: a path may hold spaces, but both halves have the same length. */
function pathIn(pair: string): string {
  return pair.slice(Math.ceil(pair.length / 2)).replace(/^("?)b\//, "$1");
}
