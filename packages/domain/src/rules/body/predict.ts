import type { ExpectedBody } from "../verify/tree";
import type { BodyEdit } from "./body-edit";
import { entryFor } from "./history";
import { outlineOf } from "./outline";
import { parseBody } from "./parse";
import { applyBodyEdits } from "./splice";

/** Times are written at a fixed width, so any one gives the same structure and the same fit. */
const ANY_TIME = "2000-01-01T00:00:00Z";

const FLAGS = {
  history: "hasHistory",
  note: "hasAgentNotes",
  addTodos: "hasTodos",
  ask: "hasQuestions",
  Approach: "hasApproach",
  "Acceptance Criteria": "hasAcceptanceCriteria",
  "Affected Areas": "hasAffectedAreas",
  Testing: "hasTesting",
} as const;

/**
 * What the body must show once the edits are written, in the fields that they affect. A note or a section
 * shows only as its flag, so a step that needs more proof than that writes a history row with it.
 */
export function predictBody(before: string | null, edits: BodyEdit[]): ExpectedBody {
  const text = applyBodyEdits(before, edits, ANY_TIME);
  const [was, now] = [parseBody(before), parseBody(text)];
  const expected: ExpectedBody = {};

  for (const edit of edits) {
    if (edit.kind === "tick" || edit.kind === "untick" || edit.kind === "answered") continue;
    const flag = FLAGS[edit.kind === "section" ? edit.name : edit.kind];
    if (now[flag]) expected[flag] = true;
    const row = edit.kind === "history" && entryFor(outlineOf(text), edit).row;
    if (row) (expected.historyEntries ??= []).push(row.entry);
  }
  // Not `uncheckedNonManual`: a person may add a todo at any time, and `completed` shows a dropped tick.
  for (const count of ["total", "completed"] as const) {
    if (now.todoStats[count] > was.todoStats[count])
      (expected.todoStats ??= {})[count] = now.todoStats[count];
  }
  for (const count of ["total", "answered"] as const) {
    if (now.questionStats[count] > was.questionStats[count]) {
      (expected.questionStats ??= {})[count] = now.questionStats[count];
    }
  }
  return expected;
}
