import { parseDiff, type HunkData } from "react-diff-view";
import { visible } from "../text/format";

/** These reorder a line or show as nothing, so code would read differently from how it runs. */
const DECEPTIVE = /[\p{Bidi_Control}\u200B\u2028\u2029\u2060\u{E0000}-\u{E007F}]/gu;

/** The library reads hunks only after a file's header, so it is given one. */
export function parseHunks(text: string): HunkData[] {
  return (
    parseDiff(`diff --git a/x b/x\n--- a/x\n+++ b/x\n${text.replace(DECEPTIVE, visible)}`)[0]?.hunks ?? []
  );
}
