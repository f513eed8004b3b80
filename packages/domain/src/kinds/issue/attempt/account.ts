import { bullets, paragraphs } from "../../../rules/prompts/parts";
import type { Account, Attempt, Drop } from "./state";

// A patch and the account that its runs gave of it are kept or dropped together, and only here. Each edits a draft.

export function emptyAccount(): Account {
  return { done: [], added: [], notes: [], summaries: [], edits: [], ticked: [] };
}

/** The unpushed work is on the branch. */
export function keepUnpushed(attempt: Attempt): void {
  const { unpushed, feedback } = attempt;
  if (unpushed) {
    const { base, tree, account } = unpushed;
    attempt.pendingEdits.push(...account.edits);
    attempt.pushes.push({
      base,
      tree,
      account: { ...account, edits: [], ticked: [...account.done] },
      answered: feedback.filter(({ kind }) => kind === "person" || kind === "review"),
    });
  }
  attempt.unpushed = null;
  attempt.hasPushed = true;
}

/** Throws the unpushed work away. The feedback that it answered is still open, since only landing clears that. */
export function dropUnpushed(attempt: Attempt, why: string): void {
  if (!attempt.unpushed) return;
  const { account } = attempt.unpushed;
  attempt.unpushed = null;
  attempt.feedback = attempt.feedback.filter(({ kind }) => kind !== "tests");
  attempt.failedResolutions = 0;
  attempt.drops.push(retract(attempt, [account], why));
}

/** This push and all later ones are no longer on the branch. */
export function dropPushes(attempt: Attempt, from: number, why: string, needsPerson: boolean): void {
  const lost = attempt.pushes.splice(from);
  for (const answered of lost.flatMap((push) => push.answered)) {
    if (!attempt.feedback.some(({ about, text }) => about === answered.about && text === answered.text))
      attempt.feedback.push(answered);
  }
  attempt.hasPushed = from > 0;
  const accounts = lost.map(({ account }) => account);
  attempt.drops.push({ ...retract(attempt, accounts, why), needsPerson });
}

/** Nothing of a run was taken in, so there is nothing to take back. */
export function dropRun(attempt: Attempt, why: string): void {
  attempt.drops.push(retract(attempt, [], why));
}

/** The todos that the body may show as ticked on an agent's word, in this attempt or an earlier one. */
export function tickedTodos({ todos, pushes, unpushed }: Attempt): string[] {
  const unwritten = without(unpushed?.account.done ?? [], unpushed?.account.ticked ?? []);
  return [...new Set([...without(todos.done, unwritten), ...pushes.flatMap(({ account }) => account.done)])];
}

function retract(attempt: Attempt, accounts: Account[], why: string): Drop {
  const all = (field: Exclude<keyof Account, "edits" | "title" | "commitMessage">): string[] =>
    accounts.flatMap((one) => one[field]);
  const [done, untick] = [all("done"), all("ticked")];
  attempt.todos = {
    added: without(attempt.todos.added, all("added")),
    done: without(attempt.todos.done, done),
    reopened: [...attempt.todos.reopened, ...untick],
  };
  attempt.notes = without(attempt.notes, all("notes"));
  attempt.summaries = without(attempt.summaries, all("summaries"));
  if (accounts.length > 0) for (const feedback of attempt.feedback) delete feedback.answer;
  if (accounts.length > 0 && !attempt.lane) attempt.isFinished = false;

  const reopened = [...new Set([...without(done, all("added")), ...untick])];
  const details = reopened.length > 0 && `These todos are open again:\n\n${bullets(reopened)}`;
  return { status: "noticed", why, message: paragraphs(why, details), untick, needsPerson: false };
}

function without(texts: string[], unwanted: string[]): string[] {
  return texts.filter((text) => !unwanted.includes(text));
}
