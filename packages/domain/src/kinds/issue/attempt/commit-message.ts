import { paragraphs } from "../../../rules/prompts/parts";
import { inertInCommit, wrap } from "../../../words/text/commit-text";
import { clip, oneLine } from "../../../words/text/neutralise";
import { trustedText } from "../intake/text";
import { baseOf, hasLabel, isAdopted, type IssueInput } from "../snapshot";
import type { Attempt, UnpushedWork } from "./state";
import { followsTemplate } from "./template";

const CONVENTIONAL = /^(?:feat|fix|docs|chore|refactor|test|perf|build|ci|style|revert)(?:\([^)]*\))?!?: /;
/** Leaves room, within commitlint's 100, for the number that a squash adds. */
const LONGEST_CONVENTIONAL = 90;
const LONGEST_PLAIN = 200;

/** Every title that we may have given the pull request, the one that it should have last. */
export function pullTitles(input: IssueInput): string[] {
  const titles = [trustedText(input).title, ...agentTitles(input.state.work.attempt)];
  return titles.map((title) => asSubject(input, title));
}

export function pullTitle(input: IssueInput): string {
  return pullTitles(input).at(-1) ?? "";
}

function agentTitles({ pushes, unpushed }: Attempt): string[] {
  return [...pushes, ...(unpushed ? [unpushed] : [])].flatMap(({ account }) => account.title ?? []);
}

/** The agent's own message if it gave one, and otherwise the title over its summary. */
export function commitMessage(input: IssueInput, { mergeParent, account }: UnpushedWork): string {
  const { snapshot, state } = input;
  const summary = account.summaries.at(-1) ?? "";
  const [first = "", ...rest] = account.commitMessage?.split(/\r?\n/) ?? [];
  const body = first ? rest.join("\n") : followsTemplate(summary, snapshot.repository) ? "" : summary;
  const merging = `Merge ${baseOf(snapshot).name} into ${state.work.attempt.branch}`;
  return paragraphs(
    first ? asSubject(input, first) : mergeParent ? merging : usualSubject(input),
    wrap(inertInCommit(clip(body, 4000).trim())),
    `Refs #${snapshot.issue.number}`,
  );
}

/** The title tells of the whole change, so a commit that follows up on it is named for its cause. */
function usualSubject(input: IssueInput): string {
  const { feedback, hasPushed } = input.state.work.attempt;
  const [cause, ...others] = feedback.filter(({ kind }) => kind !== "tests");
  if (!isAdopted(input.snapshot) && (!hasPushed || !cause)) return pullTitle(input);
  if (cause?.about.startsWith("a request from") && others.length === 0)
    return asSubject(
      input,
      oneLine(cause.text).replace(/^./u, (letter) => letter.toUpperCase()),
    );
  const isRepair = cause?.kind === "checks" || cause?.kind === "queue";
  return asSubject(input, isRepair ? "Fix the failing checks" : "Follow up on the review");
}

/** One line, in the style of the repository's commits. */
function asSubject(input: IssueInput, text: string): string {
  const line = oneLine(text) || `Issue ${input.snapshot.issue.number}`;
  const styled = inertInCommit(isConventional(input) ? asConventional(input, line) : line);
  const most = isConventional(input) ? LONGEST_CONVENTIONAL : LONGEST_PLAIN;
  return styled.length <= most ? styled : clip(styled, most).replace(/\s\S{0,20}…$/, "…");
}

function asConventional(input: IssueInput, line: string): string {
  const prefix = CONVENTIONAL.exec(line)?.[0] ?? "";
  const plain = line.slice(prefix.length).replace(/^\[Phase \d+\]:? /, "");
  const subject = plain.replace(/^\p{Lu}+/u, (capitals) => capitals.toLowerCase()).replace(/\.+$/, "");
  return `${prefix || `${typeOf(input, plain)}: `}${subject}`;
}

function isConventional({ policy, snapshot }: IssueInput): boolean {
  if (policy.pullTitle !== "auto") return policy.pullTitle === "conventional";
  const subjects = snapshot.repository.recentSubjects.filter((subject) => !subject.startsWith("Merge "));
  return subjects.filter((subject) => CONVENTIONAL.test(subject)).length * 2 > subjects.length;
}

function typeOf(input: IssueInput, title: string): string {
  if (hasLabel(input, "bug") || /^fix/i.test(title)) return "fix";
  return hasLabel(input, "documentation") || /^document/i.test(title) ? "docs" : "feat";
}
