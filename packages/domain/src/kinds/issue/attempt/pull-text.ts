import { itemUrl } from "../../../item/url";
import { describedAs } from "../../../rules/marks/description";
import { bullets, paragraphs } from "../../../rules/prompts/parts";
import { spent } from "../../../rules/runs/report";
import { counted } from "../../../words/text/counted";
import { clip, code, neutralise, neutraliseLine } from "../../../words/text/neutralise";
import { trustedText } from "../intake/text";
import { hasLabel, type IssueInput } from "../snapshot";
import { testsLine } from "./pull-tests";
import type { UnpushedWork } from "./state";

const CONVENTIONAL = /^(feat|fix|docs|chore|refactor|test|perf|build|ci|style|revert)(\([^)]*\))?!?: /;
const SUMMARY_HEADING = /^#{1,6} .*\b(summary|description|what|changes?|overview|why)\b.*$/im;

export function pullTitle(input: IssueInput): string {
  const title = neutraliseLine(clip(trustedText(input).title, 200)) || `Issue ${input.snapshot.issue.number}`;
  if (!isConventional(input) || CONVENTIONAL.test(title)) return title;
  const plain = title.replace(/^\[Phase \d+\]:? /, "");
  const subject = plain.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  // Before a reference, the type `fix` is a closing keyword.
  return neutraliseLine(`${typeOf(input, plain)}: ${subject}`);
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

export function commitMessage(input: IssueInput, { mergeParent }: UnpushedWork): string {
  const { snapshot, state } = input;
  const summary = state.work.attempt.summaries.at(-1);
  return paragraphs(
    mergeParent
      ? `Merge ${snapshot.repository.defaultBranch} into ${state.work.attempt.branch}`
      : pullTitle(input),
    summary && neutralise(clip(summary, 4000)),
    `Refs #${snapshot.issue.number}`,
  );
}

export function pullBlock(input: IssueInput): { body: string; marker: string } {
  return describedAs(description(input), "");
}

/** Our block, in the repository's template. */
export function pullBody(input: IssueInput): string {
  const block = pullBlock(input).body;
  const template = clip(input.snapshot.repository.pullTemplate ?? "", 20_000).replaceAll("\r\n", "\n");
  return SUMMARY_HEADING.test(template)
    ? template.replace(SUMMARY_HEADING, (heading) => `${heading}\n\n${block}\n`)
    : paragraphs(block, template);
}

function description(input: IssueInput): string {
  const { snapshot, state, capacity } = input;
  const { summaries, unpushed } = state.work.attempt;
  const { usd, tokens, estimated } = spent(state.runs);
  const files = snapshot.comparison?.diff.files ?? [];
  const listed = files.slice(0, 20).map(({ path, status }) => `${status} ${code(path)}`);
  const cost =
    tokens + usd > 0 ? `${estimated ? "about " : ""}$${usd.toFixed(2)}, ${tokens} tokens` : "none reported";
  return paragraphs(
    `Closes #${snapshot.issue.number}.`,
    ...summaries.slice(-5).map((summary) => neutralise(clip(summary, 5000))),
    `**Changed**\n\n${bullets(files.length > listed.length ? [...listed, `and ${files.length - listed.length} more`] : listed)}`,
    // A description is written with unpushed work only in the step that pushes it.
    testsLine(input, unpushed?.tree ?? snapshot.branch?.head.tree),
    `**Cost:** ${cost}, over ${counted(state.runs.length, "run")} · [Receipts for every step](${itemUrl(capacity.dashboardUrl, state.key)})`,
  );
}
