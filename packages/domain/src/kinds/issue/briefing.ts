import { entryOf } from "../../item/inbox";
import { isActive } from "../../item/life";
import type { ReviewerVerdict } from "../../rules/proposal/proposal";
import { describeDraft } from "../../rules/prompts/intake";
import { bullets, paragraphs } from "../../rules/prompts/parts";
import { resultOf } from "../../rules/runs/report";
import { ICONS } from "../../words/text/icons";
import { clip, neutralise, neutraliseLine } from "../../words/text/neutralise";
import type { IssueObservation } from "./snapshot";
import type { IssueState } from "./work";

const LONGEST_PROPOSAL = 35_000;

/** What the status comment shows beside the reason for a wait: the proposal, and what reviewing agents said. */
export function briefing({ state }: IssueObservation): string {
  const entry = entryOf(state);
  if (!entry || !isActive(state)) return "";
  const revision = state.work.intake.proposal.revisions.at(-1);
  if (entry.kind !== "proposal" || !revision) return describeVerdicts(verdictsOnWork(state));
  const text = describeDraft(revision.draft);
  return paragraphs(
    "---",
    neutralise(clip(text, LONGEST_PROPOSAL)),
    text.length > LONGEST_PROPOSAL && "**This is only its beginning. Read all of it on the dashboard.**",
    "---",
    describeVerdicts(revision.reviews),
  );
}

/** Each reviewer's latest, with a word if the code has been worked on since. */
function verdictsOnWork({ runs, startedAt }: IssueState): ReviewerVerdict[] {
  const own = runs.filter((run) => run.startedAt >= (startedAt ?? ""));
  const lastWork = own.findLastIndex(({ role }) => role === "implement");
  const firstWork = own.findIndex(({ role }) => role === "implement");
  const verdicts = own.flatMap(({ role, reviewer, report }, index) => {
    const result =
      firstWork >= 0 && index > firstWork && role === "review" && report && resultOf(role, report);
    if (!result || !reviewer) return [];
    const verdict = {
      ...result,
      reviewer: index > lastWork ? reviewer : `${reviewer}, of an earlier commit`,
    };
    return [[reviewer, verdict] as const];
  });
  return [...new Map(verdicts).values()];
}

function describeVerdicts(verdicts: ReviewerVerdict[]): string {
  const lines = verdicts.map(({ reviewer, verdict, feedback }) => {
    const outcome = verdict === "approve" ? `${ICONS.success} Approved` : `${ICONS.failure} Rejected`;
    return neutraliseLine(`${outcome} (${reviewer})${feedback && `: ${clip(feedback, 2000)}`}`);
  });
  return lines.length > 0 ? paragraphs("**What reviewing agents say**", bullets(lines)) : "";
}
