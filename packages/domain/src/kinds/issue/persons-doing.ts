import type { Mark, Step } from "../../item/step";
import type { Command } from "../../rules/commands/catalog";
import { parsePolicy } from "../../rules/policy/parse";
import { namesAmiss } from "../../rules/verify/amiss";
import { compareTrees } from "../../rules/verify/compare";
import type { FieldDiff } from "../../rules/verify/tree";
import { fieldOf } from "../../rules/verify/verdict";
import { isAgentName } from "../../words/agent-names";
import { isAfter, plus, SECOND } from "../../words/instant";
import type { IssueReading } from "../../words/snapshot/issue";
import type { TimelineEntry } from "../../words/snapshot/people";
import { hasName, sameName } from "../../words/text/names";
import { pullOf, type IssueObservation } from "./snapshot";
import { structureOf } from "./tree";

export function markOf({ issue, pull }: IssueReading): Mark {
  return {
    updatedAt: issue.updatedAt,
    entries: [issue.timeline, pull?.timeline, pull?.reviews].flatMap((list) => list?.at(-1)?.id ?? []),
    editedAt: issue.versions.at(-1)?.at ?? null,
  };
}

function entriesSince<Entry extends { id: string }>(mark: Mark, timeline: Entry[] = []): Entry[] {
  return timeline.slice(timeline.findLastIndex(({ id }) => mark.entries.includes(id)) + 1);
}

/**
 * Logins cannot tell, since with a personal token the maintainer is the bot. So this looks for a record, newer than
 * the plan, of the opposite of what the step did. A dropped write leaves no such record.
 */
export function isPersonsDoing(diff: FieldDiff, step: Step, reading: IssueReading): boolean {
  const { issue, branch, pull, repository } = reading;
  const onIssue = entriesSince(step.input.mark, issue.timeline);
  const onPull = entriesSince(step.input.mark, pull?.timeline);
  const has = (entries: TimelineEntry[], kind: TimelineEntry["kind"]): boolean =>
    entries.some((entry) => entry.kind === kind);
  const isUnwanted = diff.comparison === "absent";
  const amiss = namesAmiss(diff);
  const eachHas = (kind: TimelineEntry["kind"]): boolean =>
    amiss.every((name) =>
      onIssue.some((entry) => entry.kind === kind && sameName(entry.subject ?? "", name)),
    );
  // A plan from a read that lagged has not seen an earlier removal, such as our own.
  const wasDequeued = onPull.some(
    ({ kind, at }) => kind === "dequeued" && isAfter(plus(at, SECOND), step.plannedAt),
  );
  const expected = step.plan.outcomes[0]?.issue;
  const field = fieldOf(diff.path);

  if (field.startsWith("issue.body")) {
    const { editedAt } = step.input.mark;
    const since = issue.versions.filter(({ at }) => !editedAt || !isAfter(editedAt, at));
    const wanted = [{ issue: { body: expected?.body } }];
    return since.some(
      ({ body }) => body !== null && compareTrees(wanted, { issue: { body: structureOf(body) } }).pass,
    );
  }
  if (field.startsWith("issue.head") || field === "issue.hasBranch") {
    if (!branch) return has(onPull, "branchDeleted");
    // Someone has pushed on top of our commit.
    const isRewind = step.plan.commands.some(({ kind }) => kind === "git.unpush");
    const heads = branch.recent.map(({ sha, tree, parents }) => ({
      issue: { head: { sha, tree, parent: parents[0] } },
    }));
    return (
      !isUnwanted &&
      !isRewind &&
      heads.some((head) => compareTrees([{ issue: { head: expected?.head } }], head).pass)
    );
  }
  switch (field) {
    case "issue.labels":
      return eachHas(isUnwanted ? "labeled" : "unlabeled");
    case "issue.assignees":
      return eachHas(isUnwanted ? "assigned" : "unassigned");
    case "issue.state":
      return has(onIssue, diff.expected === "closed" ? "reopened" : "closed");
    case "issue.hasPR":
    case "issue.pr.state":
      if (pull?.state === "merged")
        return (
          !step.plan.commands.some(({ kind }) => kind === "github.openPull") || madeBy(step, pull.number)
        );
      return (
        has(onPull, isUnwanted ? "reopened" : "closed") &&
        (diff.expected !== "open" || madeBy(step, pull?.number))
      );
    case "issue.pr.isDraft":
      return has(onPull, diff.expected ? "markedReady" : "convertedToDraft");
    case "issue.pr.isQueued":
      return diff.expected ? wasDequeued : pull?.state === "merged";
    case "issue.pr.headSha":
      return pull?.state === "open" && wasDequeued;
    case "issue.pr.reviewers":
      return (
        !isUnwanted &&
        amiss.every((name) =>
          entriesSince(step.input.mark, pull?.reviews).some(({ author }) => sameName(author.login, name)),
        )
      );
    case "subIssues.labels": {
      // A phase that has started is moving its own labels.
      const phase = issue.subIssues.find(({ number }) => diff.path.startsWith(`subIssues[${number}]`));
      if (!phase) return false;
      // With no edit history its body shows no history, and a label that we did not give it is the sign.
      const given = step.plan.commands.flatMap((one) => (one.kind === "github.addLabel" ? one.label : []));
      const isRelabelled = phase.labels.some((label) => !hasName(given, label));
      const parsed = parsePolicy(repository.policyText);
      return (
        (!repository.capabilities.editHistory && isRelabelled) ||
        (parsed.ok && hasName(phase.labels, parsed.policy.labels.review)) ||
        phase.state === "closed" ||
        phase.labels.some(isAgentName) ||
        /Iteration History/.test(phase.body)
      );
    }
    default:
      return false;
  }
}

/** The commands that can close an issue or a pull request, at once or in their wake. */
const CLOSING: Command["kind"][] = [
  "github.merge",
  "github.enqueue",
  "github.closePull",
  "github.closeIssue",
  "git.deleteBranch",
];

/** A merge is recorded as a close too. Where the step or its rollback could have made one, only the login can tell. */
export function wasEndedByPerson(input: IssueObservation, step: Step): boolean {
  const commands = [...step.plan.commands, ...(input.state.step?.plan.commands ?? [])];
  const mayBeOurs = commands.some(({ kind }) => CLOSING.includes(kind));
  return [input.snapshot.issue, pullOf(input)].some(
    (ended) =>
      ended &&
      ended.state !== "open" &&
      entriesSince(step.input.mark, ended.timeline).some(
        ({ kind, actor }) => kind === "closed" && !(mayBeOurs && (actor.isViewer || actor.isBot)),
      ),
  );
}

function madeBy({ progress }: Step, pull: number | undefined): boolean {
  return progress.some(({ made }) => made === String(pull));
}
