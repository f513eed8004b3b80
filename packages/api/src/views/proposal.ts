import { awaitedReviewers, type Draft, type ProposalState, type Revision } from "@checkweigh/domain";
import { structuredPatch, type StructuredPatchHunk } from "diff";

export interface ProposalView extends Pick<
  ProposalState,
  "status" | "rule" | "roundsLeft" | "guidance" | "decidedBy"
> {
  awaited: string[];
  /** Oldest first. `changes` is a unified diff from the revision before; null for the first. */
  revisions: (Pick<Revision, "reviews" | "feedback"> & { markdown: string; changes: string | null })[];
}

export function proposalView(proposal: ProposalState | null): ProposalView | null {
  if (!proposal || proposal.status === "none") return null;
  const { status, rule, roundsLeft, guidance, decidedBy } = proposal;
  const revisions = proposal.revisions.map(({ draft, reviews, feedback }, index) => {
    const markdown = markdownOf(draft);
    const before = proposal.revisions[index - 1];
    return {
      markdown,
      reviews,
      feedback,
      changes: before ? diffOf(markdownOf(before.draft), markdown) : null,
    };
  });
  return {
    status,
    rule,
    roundsLeft,
    // A row that an earlier release stored does not say which revision its guidance was about.
    guidance: revisions.some(({ feedback }) => feedback) ? null : guidance,
    decidedBy,
    revisions,
    awaited: status === "reviewing" ? awaitedReviewers(proposal) : [],
  };
}

/** The whole draft, since an approval covers all of it. */
function markdownOf(draft: Draft): string {
  const list = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${title}`, list(lines)] : [];
  const phases = draft.phases.flatMap(({ title, description, todos, after }, index) => [
    `## Phase ${index + 1}: ${title}`,
    after ? `After ${after.length > 0 ? `phase ${after.join(", ")}` : "no other phase"}.` : "",
    description,
    list(todos),
  ]);
  const parts = [
    draft.proposal,
    ...section("Todos", draft.todos),
    ...section("Acceptance criteria", draft.acceptanceCriteria),
    ...section("Affected areas", draft.affectedAreas),
    ...phases,
  ];
  return `${parts.filter(Boolean).join("\n\n").replaceAll("\r\n", "\n")}\n`;
}

/** Past this many edits a line diff is slow, and says no more than "rewritten". */
const MOST_EDITS = 500;

function diffOf(before: string, after: string): string {
  if (before === after) return "";
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MOST_EDITS });
  const lines = (patch?.hunks ?? [rewrite(before, after)]).flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return `${lines.join("\n")}\n`;
}

function rewrite(before: string, after: string): StructuredPatchHunk {
  const marked = (text: string, mark: string): string[] =>
    text
      .slice(0, -1)
      .split("\n")
      .map((line) => mark + line);
  const [removed, added] = [marked(before, "-"), marked(after, "+")];
  return {
    oldStart: 1,
    oldLines: removed.length,
    newStart: 1,
    newLines: added.length,
    lines: [...removed, ...added],
  };
}
