import type { Instant } from "../../words/instant";
import type { BodyEdit } from "./body-edit";
import { BodyTooComplex, MAX_BODY_LENGTH } from "../../words/text/complexity";
import { splicesFor } from "./edits";
import { applySplices } from "./insert";
import { type Outline, outlineOf } from "./outline";
import { makeRoom } from "./trim";

/**
 * Splices edits into our own sections and leaves every other byte. An edit that cannot fit GitHub's limit,
 * even with the history and notes trimmed, is left out. Throws `BodyTooComplex` only if `text` itself is.
 */
export function applyBodyEdits(text: string | null, edits: BodyEdit[], at: Instant): string {
  // Ticks go last, so that they find what the other edits add.
  const isTick = ({ kind }: BodyEdit): number => Number(["tick", "untick", "answered"].includes(kind));
  return edits
    .toSorted((a, b) => isTick(a) - isTick(b))
    .reduce((outline, edit) => tryEdit(outline, edit, edits, at) ?? outline, outlineOf(text ?? "")).text;
}

function tryEdit(before: Outline, edit: BodyEdit, batch: BodyEdit[], at: Instant): Outline | null {
  const limit = Math.max(MAX_BODY_LENGTH, before.text.length);
  try {
    let after = outlineOf(applySplices(before.text, splicesFor(before, edit, at)));
    if (after.text.length > limit) {
      const removals = makeRoom(after, after.text.length - limit, batch);
      if (!removals) return null;
      after = outlineOf(applySplices(after.text, removals));
    }
    // An edit that does not read back would be written again on every retry.
    return splicesFor(after, edit, at).length === 0 ? after : null;
  } catch (error) {
    if (error instanceof BodyTooComplex) return null;
    throw error;
  }
}
