import type { BodyEdit } from "../../../rules/body/body-edit";
import type { CommandOf } from "../../../rules/commands/catalog";
import { resultOf, type Result, type RunReport } from "../../../rules/runs/report";
import { dropRun, dropUnpushed, emptyAccount } from "./account";
import type { Feedback, IssueWork } from "../work";

const NOTES_KEPT = 10;

type RunCommand = CommandOf<"agent.run">;

/** Takes an implementing run into a draft of the issue's work. */
export function takeRun(work: IssueWork, command: RunCommand, report: RunReport): void {
  const { change, tests } = report;
  const result = report.failure ? null : resultOf("implement", report);
  const hasMarkers = (change?.conflictMarkers.length ?? 0) > 0;
  const isFit = result !== null && !result.question && !hasMarkers && tests.every(({ passed }) => passed);

  takeLosses(work, command, report);
  if (change) {
    const { base, mergeParent } = command;
    const account = work.unpushed?.account ?? emptyAccount();
    const isNothing = change.isEmpty && !mergeParent;
    // Earlier work that leaves no difference, and was not taken back, is what someone else has pushed meanwhile.
    if (isNothing) work.pendingEdits.push(...account.edits);
    work.unpushed = isNothing ? null : { ...change, base, mergeParent, isFit, account };
  }
  work.isFinished = isFit && result.finished !== false;
  if (!result) return;

  const done = todosDone(work, command, result);
  work.iteration += 1;
  work.runsWithoutProgress =
    report.outcome === "unchanged" && done.length === 0 ? work.runsWithoutProgress + 1 : 0;
  work.failedResolutions = hasMarkers ? work.failedResolutions + 1 : 0;
  work.feedback = [...work.feedback.filter(({ kind }) => kind !== "tests"), ...unmet(report)];
  work.review.verdicts = [];
  if (result.question) work.question = { id: command.id, text: result.question, isPosted: false };
  takeAccount(work, result, done);
}

/** Drops what this run lost, of its own work or of the earlier work that it was to build on. */
function takeLosses(work: IssueWork, command: RunCommand, report: RunReport): void {
  const { change, outcome, failure, discarded } = report;
  const earlier = work.unpushed;
  if (failure?.cause === "lost") {
    const action = "A run was lost with its worker, and its edits with it";
    work.pendingEdits.push({
      kind: "history",
      iteration: work.iteration,
      phase: "implement",
      action,
      sha: null,
    });
  }
  if (discarded === "own")
    dropRun(work, "A run's changes could not be kept, so it finished no todo. Its receipt says why.");
  if (!earlier) return;

  if (discarded === "carried" || (change && !command.carry)) {
    // A log in which a run was not given the earlier work may go on to tick that work's todos.
    if (!command.carry) earlier.account.ticked = [...earlier.account.done];
    dropUnpushed(work, "The branch moved, and the agent's unpushed work could not be carried onto it.");
  } else if (
    change?.isEmpty &&
    !earlier.isEmpty &&
    (earlier.base === command.base || outcome !== "unchanged")
  )
    dropUnpushed(work, "The agent took back all of its unpushed changes.");
}

/** An agent that lists nothing has done it all, but only if there is something to show for it. */
function todosDone(work: IssueWork, { todos }: RunCommand, { done }: Result<"implement">): string[] {
  if (done) return done.flatMap((number) => todos[number - 1] ?? []);
  return work.isFinished && (work.unpushed !== null || work.hasPushed) ? todos : [];
}

/** What a run says goes with its patch. If it leaves none, it speaks of what was pushed last. */
function takeAccount(work: IssueWork, result: Result<"implement">, done: string[]): void {
  const added = result.todos.filter((todo) => !work.todos.added.includes(todo));
  const summaries = result.summary && !work.summaries.includes(result.summary) ? [result.summary] : [];
  const notes = result.notes ? [result.notes] : [];
  const edits: BodyEdit[] = [];
  if (added.length > 0) edits.push({ kind: "addTodos", todos: added });
  if (done.length > 0) edits.push({ kind: "tick", todos: done });
  if (result.notes) edits.push({ kind: "note", text: result.notes });

  work.todos.done.push(...done);
  work.todos.added.push(...added);
  work.summaries.push(...summaries);
  work.notes = [...work.notes, ...notes].slice(-NOTES_KEPT);
  (work.unpushed?.account.edits ?? work.pendingEdits).push(...edits);

  const account = (work.unpushed ?? work.pushes.at(-1))?.account;
  if (!account) return;
  account.done.push(...done);
  account.added.push(...added);
  account.summaries.push(...summaries);
  account.notes.push(...notes);
  if (!work.unpushed) account.ticked.push(...done);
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
