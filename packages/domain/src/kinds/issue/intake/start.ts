import { isHandled, markerId, markHandled, recordId } from "../../../item/handled";
import type { Message } from "../../../item/kind";
import { DONE, record } from "../../../item/plan/plan";
import { wasTakenElsewhere } from "../../../item/slash/answered";
import { whyNotObeyed } from "../../../item/slash/refuse";
import { slashesIn } from "../../../item/slash/slash";
import { markerOfIssue } from "../../../rules/marks/markers";
import { hashOf } from "../../../words/hash";
import { isAfter, type Instant } from "../../../words/instant";
import type { Person, TimelineEntry } from "../../../words/snapshot/people";
import { isListedBot } from "../../../words/text/mention";
import { sameName } from "../../../words/text/names";
import { code } from "../../../words/text/neutralise";
import { isAdoptedByPolicy } from "../adopted";
import { baseNameOf } from "../routing";
import { commentsOf, hasLabel, isAdopted, type IssueInput } from "../snapshot";
import { tellOnce } from "../tell-once";
import type { IssueDecision, IssueFact, IssueStage } from "../terms";
import { adoptFiledPhases } from "./filed-phases";
import { isTrusted, textAsOf } from "./text";
import { CHANGED_SINCE, mayBeUnread } from "./untaken-edits";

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
  const { actor } = entry;
  if (!isTrusted(actor) && !isListedBot(policy.readyBots, actor)) return tellUnlisted(input, entry) ?? DONE;
  if (wasStoppedElsewhere(input, entry.at)) return DONE;
  const marker = `unread-${hashOf(entry.id).slice(0, 10)}`;
  // Once refused, this label stays so: a writer's next comment may be about the very edit.
  const wasRefused = isHandled(state, markerId(marker));
  if (!wasRefused && !mayBeUnread(input, entry.at))
    return record(...startFacts(input, actor.login, entry.at));
  const body = `${code(policy.labels.ready)} has started nothing: ${CHANGED_SINCE}`;
  return tellNotStarted(input, actor, { marker, body }) ?? DONE;
}

/** Once for each issue. Whoever set a bot up meant its label to start work, as did a writer whom Settings leaves out. */
function tellUnlisted(input: IssueInput, entry: TimelineEntry): IssueDecision | null {
  const { snapshot, policy } = input;
  const { actor } = entry;
  const opening = `${code(policy.labels.ready)} was added by ${code(actor.login)}, so it starts nothing`;
  if (actor.isBot) {
    const body = `${opening}. Comment \`/lfg\` to start this issue, or list that bot under \`readyBots\` in \`.checkweigh.yml\`.`;
    return tellNotStarted(input, actor, { marker: "unlisted-bot", body });
  }
  if (!snapshot.repository.writersAreListed || policy.shadow) return null;
  const body = `${opening}: ${whyNotObeyed(snapshot.repository)} Then comment \`/lfg\`.`;
  // The label stays refused. Otherwise, once they were listed, it would start work whenever the issue next changed.
  return (
    tellNotStarted(input, actor, { marker: "unlisted-writer", body }) ?? record(markHandled(recordId(entry)))
  );
}

function tellNotStarted(
  input: IssueInput,
  { login }: Person,
  message: Omit<Message, "about">,
): IssueDecision | null {
  const about = "why it was not started";
  return tellOnce(input, `Say why ${login}'s label starts nothing`, { ...message, about });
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
