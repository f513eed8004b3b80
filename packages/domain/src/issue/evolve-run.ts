import type { CommandOf } from "../commands/catalog";
import { resultOf, type RunReport } from "../run/report";
import type { Feedback, IssueWork } from "./work";

const NOTES_KEPT = 10;

/** Takes an implementing run into a draft of the issue's work. */
export function takeRun(work: IssueWork, command: CommandOf<"agent.run">, report: RunReport): void {
  const { change, tests } = report;
  const result = report.failure ? null : resultOf("implement", report);
  const hasMarkers = (change?.conflictMarkers.length ?? 0) > 0;
  const isFit = result !== null && !result.question && !hasMarkers && tests.every(({ passed }) => passed);

  if (change) {
    const { base, mergeParent } = command;
    work.unpushed = change.isEmpty && !mergeParent ? null : { ...change, base, mergeParent, isFit };
  }
  work.isFinished = isFit && result.finished !== false;
  if (!result) return;

  // An agent that lists nothing has done it all, but only if there is something to show for it.
  const impliesAll = work.isFinished && (work.unpushed !== null || work.hasPushed);
  const done = result.done
    ? result.done.flatMap((number) => command.todos[number - 1] ?? [])
    : impliesAll
      ? command.todos
      : [];
  const added = result.todos.filter((todo) => !work.todos.added.includes(todo));

  work.iteration += 1;
  work.tests = tests;
  work.todos.done.push(...done);
  work.todos.added.push(...added);
  work.runsWithoutProgress =
    report.outcome === "unchanged" && done.length === 0 ? work.runsWithoutProgress + 1 : 0;
  work.failedResolutions = hasMarkers ? work.failedResolutions + 1 : 0;
  work.feedback = [...work.feedback.filter(({ kind }) => kind !== "tests"), ...unmet(report)];
  work.review.verdicts = [];
  if (result.question) work.question = { id: command.id, text: result.question, isPosted: false };
  if (result.summary && !work.summaries.includes(result.summary)) work.summaries.push(result.summary);
  if (result.notes) work.notes = [...work.notes, result.notes].slice(-NOTES_KEPT);

  if (added.length > 0) work.pendingEdits.push({ kind: "addTodos", todos: added });
  if (done.length > 0) work.pendingEdits.push({ kind: "tick", todos: done });
  if (result.notes) work.pendingEdits.push({ kind: "note", text: result.notes });
}

function unmet({ tests, change }: RunReport): Feedback[] {
  const failed = tests
    .filter(({ passed }) => !passed)
    .map(({ command, output }) => ({ about: `\`${command}\` fails`, text: output }));
  const markers = change?.conflictMarkers.length
    ? [{ about: "conflict markers are left in", text: change.conflictMarkers.join("\n") }]
    : [];
  return [...failed, ...markers].map((feedback) => ({ kind: "tests", ...feedback }));
}
