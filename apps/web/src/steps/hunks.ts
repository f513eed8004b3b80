import { parseDiff, type HunkData } from "react-diff-view";

/** The library reads hunks only after a file's header, so it is given one. */
export function parseHunks(text: string): HunkData[] {
  return parseDiff(`diff --git a/x b/x\n--- a/x\n+++ b/x\n${text}`)[0]?.hunks ?? [];
}
