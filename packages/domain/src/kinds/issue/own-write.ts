import type { Step } from "../../item/step";
import { namesAmiss } from "../../rules/verify/amiss";
import type { FieldDiff } from "../../rules/verify/tree";
import { fieldOf } from "../../rules/verify/verdict";
import { elapsed, SECOND, type Instant } from "../../words/instant";
import type { IssueReading } from "../../words/snapshot/issue";
import type { Person, TimelineEntry } from "../../words/snapshot/people";
import { sameName } from "../../words/text/names";

/** How far the forge's clock may be ahead of ours. */
const CLOCK_SKEW = SECOND;

/** Whether the forge's latest record of a change to this field is of the step's own write. */
export function showsOwnWrite(diff: FieldDiff, step: Step, { issue, pull }: IssueReading): boolean {
  // With a personal token the maintainer shares our login, so only the time can tell.
  const isOurs = ({ isViewer, isBot }: Person, at: Instant): boolean =>
    isViewer && (isBot || (step.executedAt !== null && elapsed(step.executedAt, at) <= CLOCK_SKEW));
  const isLastOurs = (entries: TimelineEntry[] = [], ...kinds: TimelineEntry["kind"][]): boolean => {
    const last = entries.findLast(({ kind }) => kinds.includes(kind));
    return last !== undefined && isOurs(last.actor, last.at);
  };
  const isEachOurs = (...kinds: TimelineEntry["kind"][]): boolean =>
    namesAmiss(diff).every((name) =>
      isLastOurs(
        issue.timeline.filter(({ subject }) => sameName(subject ?? "", name)),
        ...kinds,
      ),
    );

  const field = fieldOf(diff.path);
  if (field.startsWith("issue.body")) {
    const last = issue.versions.at(-1);
    return last !== undefined && isOurs(last.editor, last.at);
  }
  switch (field) {
    case "issue.labels":
      return isEachOurs("labeled", "unlabeled");
    case "issue.assignees":
      return isEachOurs("assigned", "unassigned");
    case "issue.state":
      return isLastOurs(issue.timeline, "closed", "reopened");
    case "issue.pr.state":
    case "issue.pr.hasMergeCommit":
      return isLastOurs(pull?.timeline, "closed", "reopened");
    case "issue.pr.isDraft":
      return isLastOurs(pull?.timeline, "markedReady", "convertedToDraft");
    case "issue.hasPR":
    case "issue.pr":
      return step.progress.some(({ made }) => made === String(pull?.number));
    default:
      return false;
  }
}
