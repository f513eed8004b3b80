import { handledIds, isHandled, markHandled } from "../../../item/handled";
import { markerOfIssue } from "../../../rules/marks/markers";
import { Phase } from "../../../rules/runs/report";
import type { IssueOutline } from "../../../words/snapshot/issue";
import { progressComment } from "../progress";
import type { IssueInput } from "../snapshot";
import type { IssueFact } from "../terms";
import { structureOf } from "../tree";

const PHASE_MARKER = /^phase-(.+)-(\d{1,2})$/;

/** A split whose phases have all been filed, and one whose phases have been started. */
export const filedId = handledIds("filed");
export const startedId = handledIds("started");

function splitOf(issue: IssueOutline): string | undefined {
  return PHASE_MARKER.exec(markerOfIssue(issue) ?? "")?.[1];
}

/** Takes up the phases that a server with another database filed. Empty if there are none to follow. */
export function adoptFiledPhases({ snapshot: { issue }, state }: IssueInput): IssueFact[] {
  const newest = issue.subIssues.filter(splitOf).sort((a, b) => b.number - a.number)[0];
  const id = newest && splitOf(newest);
  if (!id || state.work.intake.phases || isHandled(state, filedId(id))) return [];
  const filed = issue.subIssues.filter((sub) => splitOf(sub) === id);
  const isOver = filed.every((sub) => sub.state === "closed");
  // An issue that closed with its phases and was opened again is triaged afresh.
  if (isOver && issue.timeline.some(({ kind }) => kind === "reopened")) return [];

  const count = Math.max(...filed.map((sub) => Number(PHASE_MARKER.exec(markerOfIssue(sub) ?? "")?.[2])));
  const phases = Array.from({ length: count }, (_, index): Phase => {
    const sub = filed.find((one) => markerOfIssue(one) === `phase-${id}-${index + 1}`);
    return { title: sub?.title ?? `Phase ${index + 1}`, description: "", todos: [] };
  });
  const hasStarted = filed.some((sub) => sub.state === "closed" || sub.labels.length > 0);
  // The row is written after the last phase is filed.
  const history = progressComment(issue)?.body ?? issue.body;
  const isWhole =
    hasStarted || structureOf(history)?.historyEntries.some(({ phase }) => phase === "filePhases");
  const summary = `An earlier server filed ${filed.map(({ number }) => `#${number}`).join(", ")} and may have had more phases to file. Add any that is missing as a sub-issue, then retry.`;
  return [
    { type: "issue.split", id, phases },
    markHandled(filedId(id), ...(hasStarted ? [startedId(id)] : [])),
    { type: "item.moved", stage: "phases" },
    ...(isWhole ? [] : [{ type: "item.parked", summary, needsAttention: true } as const]),
  ];
}
