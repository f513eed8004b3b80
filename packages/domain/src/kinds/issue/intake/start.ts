import { isHandled, markerId, markHandled, recordId } from "../../../item/handled";
import { asCourtesy } from "../../../item/plan/courtesy";
import { DONE, record } from "../../../item/plan/plan";
import { wasTakenElsewhere } from "../../../item/slash/answered";
import { slashesIn } from "../../../item/slash/slash";
import { markerOf, markerOfIssue } from "../../../rules/marks/markers";
import { isAfter, type Instant } from "../../../words/instant";
import type { TimelineEntry } from "../../../words/snapshot/people";
import { isListedBot } from "../../../words/text/mention";
import { sameName } from "../../../words/text/names";
import { code } from "../../../words/text/neutralise";
import { isAdoptedByPolicy } from "../adopted";
import { baseNameOf } from "../routing";
import { commentsOf, hasLabel, isAdopted, type IssueInput } from "../snapshot";
import { issueComment, issueStep } from "../step";
import type { IssueDecision, IssueFact, IssueStage } from "../terms";
import { adoptFiledPhases } from "./filed-phases";
import { isTrusted, textAsOf } from "./text";

/** The latest time that someone added the ready label, if it is there now. */
export function readyEntry(input: IssueInput): TimelineEntry | undefined {
  const { ready } = input.policy.labels;
  if (!hasLabel(input, ready)) return undefined;
  return input.snapshot.issue.timeline.findLast(
    ({ kind, subject }) => kind === "labeled" && sameName(subject ?? "", ready),
  );
}

/** For an issue that is not being worked on. */
export function planStart(input: IssueInput): IssueDecision {
  const { snapshot, state, policy, now } = input;
  if (snapshot.issue.state === "closed" || hasLabel(input, policy.labels.humanOnly)) return DONE;
  const { ask } = state.work.intake;
  if (ask.status === "requested") return record(...startFacts(input, ask.by, now, "proposing"));
  if (isAdoptedByPolicy(input)) return record(...startFacts(input, snapshot.issue.author.login, now));
  const entry = readyEntry(input);
  if (!entry || isHandled(state, recordId(entry))) return DONE;
  if (!isTrusted(entry.actor) && !isListedBot(policy.readyBots, entry.actor))
    return entry.actor.isBot ? tellUnlistedBot(input, entry.actor.login) : DONE;
  return wasStoppedElsewhere(input, entry.at)
    ? DONE
    : record(...startFacts(input, entry.actor.login, entry.at));
}

/** Once for each issue. Whoever set the bot up meant the label to start it. */
function tellUnlistedBot(input: IssueInput, login: string): IssueDecision {
  const { snapshot, state, policy } = input;
  const marker = "unlisted-bot";
  const isTold =
    isHandled(state, markerId(marker)) ||
    snapshot.issue.comments.some((comment) => markerOf(comment) === marker);
  if (isTold || policy.shadow) return DONE;
  const body = `${code(policy.labels.ready)} was added by ${code(login)}, so it starts nothing. Comment \`/lfg\` to start this issue, or list that bot under \`readyBots\` in \`.checkweigh.yml\`.`;
  return asCourtesy(
    state,
    [markerId(marker)],
    issueStep(input, {
      transition: "refuseCommand",
      summary: `Say why ${login}'s label starts nothing`,
      commands: [issueComment(snapshot, { marker, body, about: "why it was not started" })],
      facts: [markHandled(markerId(marker))],
    }),
  );
}

/** A `/stop` that an earlier server took is not taken again, but it still outweighs the label that came before it. */
function wasStoppedElsewhere(input: IssueInput, labelledAt: Instant): boolean {
  const { state } = input;
  const last = slashesIn("issue", commentsOf(input)).findLast(
    ({ name, comment }) => comment.author.canWrite && wasTakenElsewhere(name, comment, state),
  );
  return last?.name === "stop" && !isAfter(labelledAt, last.comment.createdAt);
}

export function startFacts(
  input: IssueInput,
  by: string,
  at: Instant,
  stage = detectStage(input),
): IssueFact[] {
  const { branch, pull } = input.snapshot;
  const entry = readyEntry(input);
  const phases = branch ? [] : adoptFiledPhases(input);
  return [
    { type: "item.started", by },
    pin(input, at),
    ...(entry ? [markHandled(recordId(entry))] : []),
    ...(branch
      ? [
          {
            type: "branch.adopted" as const,
            name: branch.name,
            pull: pull?.state === "open" ? pull.number : null,
            base: baseNameOf(input.snapshot),
            ...(isAdopted(input.snapshot) && { origin: "theirs" as const }),
          },
        ]
      : []),
    ...(phases.length > 0 ? phases : [{ type: "item.moved", stage } as const]),
  ];
}

export function pin({ snapshot: { issue } }: IssueInput, at: Instant): IssueFact {
  const { title, body } = textAsOf(issue, at);
  return { type: "issue.pinned", title: title ?? "", body: body ?? "", at, parent: issue.parent };
}

/** Where an issue stands, going by git and GitHub alone. Work that an earlier attempt left is carried on. */
export function detectStage(input: IssueInput): IssueStage {
  const { snapshot, policy, state } = input;
  const { issue, branch, pull } = snapshot;
  if (isAdopted(snapshot)) return "landed";
  if (branch)
    return pull?.state === "open" && !pull.isDraft && hasLabel(input, policy.labels.review)
      ? "landed"
      : "ready";
  if (issue.parent !== null && markerOfIssue(issue)) return "ready";
  return policy.proposal.when === "always" && !state.work.intake.phases ? "proposing" : "triage";
}
