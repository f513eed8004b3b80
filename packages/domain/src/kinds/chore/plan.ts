import { isActive } from "../../item/life";
import { buildPlan } from "../../item/plan/build";
import { DONE, record, type Decision } from "../../item/plan/plan";
import { waitWhileParked } from "../../item/plan/waits";
import { markerOfIssue } from "../../rules/marks/markers";
import { paragraphs } from "../../rules/prompts/parts";
import type { StateTree } from "../../rules/verify/tree";
import { isAgentName } from "../../words/agent-names";
import { hashOf } from "../../words/hash";
import { hasName } from "../../words/text/names";
import type { ChoreInput, ChoreSnapshot, ChoreTerms } from "./work";

const FOOTNOTE = "_Filed on a schedule. The next one is not filed while this one is open._";

export function choreTree({ issues }: ChoreSnapshot): StateTree {
  const nodes = issues.map((issue) => ({
    number: issue.number,
    labels: issue.labels,
    marker: markerOfIssue(issue) ?? undefined,
  }));
  return { issue: {}, subIssues: nodes.toReversed() };
}

/** Files the issue, and starts it in a second step, so that a copy made by a late write never starts. */
export function planChore(input: ChoreInput): Decision<ChoreTerms> {
  const { snapshot, state, policy } = input;
  const { slot, filed } = state.work;
  if (!isActive(state) || !slot) return DONE;
  if (state.life.status === "parked") return waitWhileParked(state.life);
  const schedule = policy.schedules.find(({ title }) => title === state.title);
  if (!schedule) return skip("The policy no longer has this schedule.");
  const rejection = state.rejections.find(({ stands }) => stands);
  if (rejection) return skip(`${rejection.by} rejected it.`);
  const tree = choreTree(snapshot);

  if (filed?.slot === slot) {
    if (!snapshot.issues.some(({ number, state }) => number === filed.issue && state === "open"))
      return skip(`#${filed.issue} was closed before it started.`);
    return buildPlan<ChoreTerms>(tree, input, {
      transition: "startChore",
      summary: `Start #${filed.issue}`,
      commands: [...schedule.labels, policy.labels.ready].map((label) => ({
        kind: "github.addLabel",
        issue: filed.issue,
        label,
      })),
      facts: [{ type: "item.finished", outcome: "completed", notice: null }],
    });
  }

  const prefix = `chore-${hashOf(schedule.title).slice(0, 10)}-`;
  const marker = `${prefix}${Date.parse(slot).toString(36)}`;
  const own = snapshot.issues.findLast((issue) => markerOfIssue(issue) === marker);
  if (own) return record<ChoreTerms>({ type: "chore.filed", issue: own.number });
  // A new database knows the last one only by its marker.
  const last = snapshot.issues.find((issue) =>
    filed ? issue.number === filed.issue : markerOfIssue(issue)?.startsWith(prefix),
  );
  if (last?.state === "open") {
    const isIdle =
      ![policy.labels.ready, policy.labels.review].some((label) => hasName(last.labels, label)) &&
      !last.labels.some(isAgentName);
    const notice = `The chore “${schedule.title}” was not filed: nobody is working on #${last.number}, and it is still open. Close it, or start it again.`;
    return skip(`#${last.number} is still open.`, isIdle ? notice : null);
  }
  return buildPlan<ChoreTerms>(tree, input, {
    transition: "fileChore",
    summary: `File the chore “${schedule.title}”`,
    commands: [
      {
        kind: "github.createIssue",
        marker,
        title: schedule.title,
        body: paragraphs(schedule.body, FOOTNOTE),
        parent: null,
      },
    ],
  });
}

function skip(message: string, notice: string | null = null): Decision<ChoreTerms> {
  return record<ChoreTerms>(
    { type: "chore.skipped", message },
    { type: "item.finished", outcome: "closed", notice },
  );
}
