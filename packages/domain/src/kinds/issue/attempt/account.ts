import { bullets, paragraphs } from "../../../rules/prompts/parts";
import type { Account, Drop, IssueWork } from "../work";

// A patch and the account that its runs gave of it are kept or dropped together, and only here. Each edits a draft.

export function emptyAccount(): Account {
  return { done: [], added: [], notes: [], summaries: [], edits: [], ticked: [] };
}

/** The unpushed work is on the branch. */
export function keepUnpushed(work: IssueWork): void {
  const { unpushed, feedback } = work;
  if (unpushed) {
    const { base, tree, account } = unpushed;
    work.pendingEdits.push(...account.edits);
    work.pushes.push({
      base,
      tree,
      account: { ...account, edits: [], ticked: [...account.done] },
      answered: feedback.filter(({ kind }) => kind === "person" || kind === "review"),
    });
  }
  work.unpushed = null;
  work.hasPushed = true;
}

/** Throws the unpushed work away. The feedback that it answered is still open, since only landing clears that. */
export function dropUnpushed(work: IssueWork, why: string): void {
  if (!work.unpushed) return;
  const { account } = work.unpushed;
  work.unpushed = null;
  work.feedback = work.feedback.filter(({ kind }) => kind !== "tests");
  work.failedResolutions = 0;
  work.drops.push(retract(work, [account], why));
}

/** This push and all later ones are no longer on the branch. */
export function dropPushes(work: IssueWork, from: number, why: string, needsPerson: boolean): void {
  const lost = work.pushes.splice(from);
  for (const answered of lost.flatMap((push) => push.answered)) {
    if (!work.feedback.some(({ about, text }) => about === answered.about && text === answered.text))
      work.feedback.push(answered);
  }
  work.hasPushed = from > 0;
  const accounts = lost.map(({ account }) => account);
  work.drops.push({ ...retract(work, accounts, why), needsPerson });
}

/** Nothing of a run was taken in, so there is nothing to take back. */
export function dropRun(work: IssueWork, why: string): void {
  work.drops.push(retract(work, [], why));
}

/** The todos that the body may show as ticked on an agent's word, in this attempt or an earlier one. */
export function tickedTodos({ todos, pushes, unpushed }: IssueWork): string[] {
  const unwritten = without(unpushed?.account.done ?? [], unpushed?.account.ticked ?? []);
  return [...new Set([...without(todos.done, unwritten), ...pushes.flatMap(({ account }) => account.done)])];
}

function retract(work: IssueWork, accounts: Account[], why: string): Drop {
  const all = (field: Exclude<keyof Account, "edits">): string[] => accounts.flatMap((one) => one[field]);
  const [done, untick] = [all("done"), all("ticked")];
  work.todos = {
    added: without(work.todos.added, all("added")),
    done: without(work.todos.done, done),
    reopened: [...work.todos.reopened, ...untick],
  };
  work.notes = without(work.notes, all("notes"));
  work.summaries = without(work.summaries, all("summaries"));
  if (accounts.length > 0 && !work.lane) work.isFinished = false;

  const reopened = [...new Set([...without(done, all("added")), ...untick])];
  const details = reopened.length > 0 && `These todos are open again:\n\n${bullets(reopened)}`;
  return { id: null, why, message: paragraphs(why, details), untick, needsPerson: false };
}

function without(texts: string[], unwanted: string[]): string[] {
  return texts.filter((text) => !unwanted.includes(text));
}
