import { itemUrl } from "../../../item/url";
import { describedAs } from "../../../rules/marks/description";
import { bullets, paragraphs } from "../../../rules/prompts/parts";
import { spent } from "../../../rules/runs/report";
import { counted } from "../../../words/text/counted";
import { code, neutralise } from "../../../words/text/neutralise";
import type { IssueInput } from "../snapshot";
import { pullTitles } from "./commit-message";
import { testsLine } from "./pull-tests";
import { followsTemplate, inTemplate } from "./template";

export function pullBlock(input: IssueInput): { body: string; marker: string } {
  // The marker covers the agent's title too, which is written in the same call.
  return describedAs(description(input), "", pullTitles(input).slice(1).at(-1));
}

/** A new pull request's description. A template that the agent has filled in is not added again. */
export function pullBody(input: IssueInput): string {
  const { repository } = input.snapshot;
  const block = pullBlock(input).body;
  return followsTemplate(summaryOf(input), repository) ? block : inTemplate(block, repository);
}

/** Each run is asked to describe the whole change, so the latest replaces the others. */
function summaryOf({ state }: IssueInput): string {
  return state.work.attempt.summaries.at(-1) ?? "";
}

function description(input: IssueInput): string {
  const { snapshot, state, capacity } = input;
  const { unpushed } = state.work.attempt;
  const { usd, tokens, estimated } = spent(state.runs);
  const files = snapshot.comparison?.diff.files ?? [];
  const listed = files.slice(0, 20).map(({ path, status }) => `${status} ${code(path)}`);
  const cost =
    tokens + usd > 0 ? `${estimated ? "about " : ""}$${usd.toFixed(2)}, ${tokens} tokens` : "none reported";
  return paragraphs(
    `Closes #${snapshot.issue.number}.`,
    neutralise(summaryOf(input), { becomesCommit: snapshot.repository.descriptionBecomesCommit }),
    `**Changed**\n\n${bullets(files.length > listed.length ? [...listed, `and ${files.length - listed.length} more`] : listed)}`,
    // A description is written with unpushed work only in the step that pushes it.
    testsLine(input, unpushed?.tree ?? snapshot.branch?.head.tree),
    `**Cost:** ${cost}, over ${counted(state.runs.length, "run")} · [Receipts for every step](${itemUrl(capacity.dashboardUrl, state.key)})`,
  );
}
