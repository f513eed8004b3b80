import { createHash } from "node:crypto";

/** Line numbers, object ids and a rename's score, which all change when the base edits another part of the file. */
const INCIDENTAL = /\n(?:@@ |index |similarity index )[^\n]*/g;

/** Of a patch with no context lines. `git patch-id` would not do: before git 2.39 it always ignores white space. */
export function digestOf(patch: Buffer): string {
  return createHash("sha256")
    .update(patch.toString("latin1").replace(INCIDENTAL, ""), "latin1")
    .digest("hex");
}
