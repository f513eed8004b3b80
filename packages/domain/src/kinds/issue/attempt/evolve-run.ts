import { BodyEdit } from "../../../rules/body/body-edit";
import type { CommandOf } from "../../../rules/commands/catalog";
import type { Feedback } from "../../../rules/prompts/feedback";
import { resultOf, type Result, type RunReport } from "../../../rules/runs/report";
import { ICONS } from "../../../words/text/icons";
import { dropRun, dropUnpushed, emptyAccount } from "./account";
import type { Attempt } from "./state";

const NOTES_KEPT = 10;

type RunCommand = CommandOf<"agent.run">;

/** Takes an implementing run into a draft of the attempt. */
export function takeRun(attempt: Attempt, command: RunCommand, report: RunReport): void {
  const { change, tests } = report;
  const result = report.failure ? null : resultOf("implement", report);
  const hasMarkers = (change?.conflictMarkers.length ?? 0) > 0;
  const isFit = result !== null && !result.question && !hasMarkers && tests.every(({ passed }) => passed);

  takeLosses(attempt, command, report);
  if (change) {
    const { base, mergeParent } = { ...command, ...change };
    const account = attempt.unpushed?.account ?? emptyAccount();
    const isNothing = change.isEmpty && !mergeParent;
    // If earlier work is still here and now changes nothing, someone else has pushed the same, so its edits are due.
    if (isNothing) attempt.pendingEdits.push(...account.edits);
    const undone = [...new Set([...(attempt.unpushed?.undone ?? []), ...(change.undone ?? [])])];
    attempt.unpushed = isNothing ? null : { ...change, undone, base, mergeParent, isFit, account };
  }
  attempt.isFinished = isFit && result.finished !== false;
  if (!result) return;

  const done = todosDone(attempt, command, result);
  attempt.iteration += 1;
  attempt.runsWithoutProgress =
    report.outcome === "unchanged" && done.length === 0 ? attempt.runsWithoutProgress + 1 : 0;
  attempt.failedResolutions = hasMarkers ? attempt.failedResolutions + 1 : 0;
  attempt.feedback = [...attempt.feedback.filter(({ kind }) => kind !== "tests"), ...unmet(report)];
  if (attempt.review.status === "open") attempt.review.verdicts = [];
  if (result.question) attempt.question = { status: "unposted", id: command.id, text: result.question };
  takeAccount(attempt, result, done);
  const threads = attempt.feedback.filter(({ threadId }) => threadId);
  for (const { thread, text } of result.replies ?? []) {
    const asked = threads[thread - 1];
    if (asked) asked.answer = text;
  }
}

/** Drops what this run lost, of its own work or of the earlier work that it was to build on. */
function takeLosses(attempt: Attempt, command: RunCommand, report: RunReport): void {
  const { change, outcome, failure, discarded } = report;
  const earlier = attempt.unpushed;
  if (failure?.cause === "lost") {
    const action = `${ICONS.failure} A run was lost with its worker${fateOfEdits(change, earlier)}`;
    attempt.pendingEdits.push({
      kind: "history",
      iteration: attempt.iteration,
      phase: "implement",
      action,
      sha: null,
    });
  }
  if (discarded === "own")
    dropRun(attempt, "A run's changes could not be kept, so it finished no todo. Its receipt says why.");
  if (!earlier) return;

  if (discarded === "carried" || (change && !command.carry)) {
    // Only an older log has a run that was not given the earlier work. It may tick that work's todos, so untick all.
    if (!command.carry) earlier.account.ticked = [...earlier.account.done];
    dropUnpushed(attempt, "The branch moved, and the agent's unpushed work could not be carried onto it.");
  } else if (
    change?.isEmpty &&
    !earlier.isEmpty &&
    (earlier.base === command.base || outcome !== "unchanged")
  )
    dropUnpushed(attempt, "The agent took back all of its unpushed changes.");
}

function fateOfEdits(change: RunReport["change"], earlier: Attempt["unpushed"]): string {
  if (!change) return ", and its edits with it";
  const isUntouched = earlier ? change.tree === earlier.tree : change.isEmpty;
  return isUntouched ? ", and left no edits" : ", and its edits were kept";
}

/** An agent that lists nothing has done it all, but only if there is something to show for it. */
function todosDone(attempt: Attempt, { todos }: RunCommand, { done }: Result<"implement">): string[] {
  if (done) return done.flatMap((number) => todos[number - 1] ?? []);
  return attempt.isFinished && (attempt.unpushed !== null || attempt.hasPushed) ? todos : [];
}

/** What a run says goes with its patch. If it leaves none, it speaks of what was pushed last. */
function takeAccount(attempt: Attempt, result: Result<"implement">, done: string[]): void {
  const added = result.todos.filter((todo) => !attempt.todos.added.includes(todo));
  const summaries = result.summary && result.summary !== attempt.summaries.at(-1) ? [result.summary] : [];
  const notes = result.notes ? [result.notes] : [];
  const edits: BodyEdit[] = [];
  if (added.length > 0) edits.push({ kind: "addTodos", todos: added });
  if (done.length > 0) edits.push({ kind: "tick", todos: done });
  if (result.notes) edits.push({ kind: "note", text: result.notes });

  attempt.todos.done.push(...done);
  attempt.todos.added.push(...added);
  attempt.summaries.push(...summaries);
  attempt.notes = [...attempt.notes, ...notes].slice(-NOTES_KEPT);
  (attempt.unpushed?.account.edits ?? attempt.pendingEdits).push(...edits);

  const account = (attempt.unpushed ?? attempt.pushes.at(-1))?.account;
  if (!account) return;
  account.done.push(...done);
  account.added.push(...added);
  account.summaries.push(...summaries);
  account.notes.push(...notes);
  if (result.title) account.title = result.title;
  if (result.commitMessage) account.commitMessage = result.commitMessage;
  if (!attempt.unpushed) account.ticked.push(...done);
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
