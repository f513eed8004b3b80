import { isActive } from "../../../item/life";
import { parseSlash } from "../../../item/slash/slash";
import { isManual, plainText } from "../../../rules/body/items";
import { authorText, readTodos, type Todo } from "../../../rules/body/parse";
import { markerOf, markerOfIssue } from "../../../rules/marks/markers";
import type { IssueText, Said } from "../../../rules/prompts/task";
import { resultOf } from "../../../rules/runs/report";
import { isAgentName } from "../../../words/agent-names";
import { isAfter, type Instant } from "../../../words/instant";
import type { Issue } from "../../../words/snapshot/issue";
import type { Comment, Person } from "../../../words/snapshot/people";
import { hasName } from "../../../words/text/names";
import { neutraliseLine } from "../../../words/text/neutralise";
import { progressTodos } from "../progress";
import { baseOf, isAdopted, provenanceOf, type IssueInput } from "../snapshot";
import { pinnedOf } from "./state";

/** How many of a timeline's newest entries a snapshot holds. */
const TIMELINE_WINDOW = 100;

export function isTrusted({ canWrite, isViewer }: Person): boolean {
  return canWrite || isViewer;
}

/** A forge's clock shows whole seconds, so a change in the very second of a start may have come after it. */
export function mayFollow(change: Instant, start: Instant): boolean {
  return !isAfter(start, change);
}

/**
 * The issue's text, less every change from the first that an outsider made after `since`. Null where that is lost.
 * A forge with no edit history lists no versions, so there the body is the current one.
 */
export function textAsOf(
  issue: Pick<Issue, "title" | "body" | "versions" | "versionsTruncated" | "timeline">,
  since: Instant,
): { title: string | null; body: string | null } {
  // The first version listed is the original, which is no edit.
  const tainted = issue.versions.findIndex(
    ({ editor, at }, index) =>
      (index > 0 || issue.versionsTruncated) && mayFollow(at, since) && !isTrusted(editor),
  );
  const isUnseen = issue.versionsTruncated && mayFollow(issue.versions[0]?.at ?? since, since);
  const renamed = issue.timeline.find(
    ({ kind, actor, at }) => kind === "renamed" && mayFollow(at, since) && !isTrusted(actor),
  );
  // Enough renames push the first of them out of the part of the timeline that is read.
  const seesRenames =
    issue.timeline.length < TIMELINE_WINDOW || !mayFollow(issue.timeline[0]?.at ?? since, since);
  return {
    title: seesRenames ? (renamed ? renamed.subject : issue.title) : null,
    body: isUnseen ? null : tainted < 0 ? issue.body : (issue.versions[tainted - 1]?.body ?? null),
  };
}

/**
 * Starting pins the text: a writer's later edit counts, and an outsider's only after another `/lfg`. With no edit
 * history nobody can tell whose an edit was, so every edit counts as an outsider's.
 */
export function trustedText({ snapshot, state }: IssueInput): { title: string; body: string } {
  const { issue, repository } = snapshot;
  const pinned = pinnedOf(state.work.intake);
  // Before a start there is only `/ask`, whose run changes nothing.
  if (!pinned) return { title: issue.title, body: isActive(state) ? "" : issue.body };
  if (isAdopted(snapshot) || !repository.capabilities.editHistory) return pinned;
  const { title, body } = textAsOf(issue, pinned.at);
  return { title: title ?? pinned.title, body: body ?? pinned.body };
}

/** People's comments, less those that a stranger wrote or edited after `since`. With none, less all of strangers'. */
export function commentsAsOf(comments: Comment[], since: Instant | undefined): Said[] {
  return comments
    .filter(
      (comment) =>
        !markerOf(comment) && !comment.author.isBot && parseSlash("issue", comment.body)?.text !== "",
    )
    .filter(
      ({ author, createdAt, editedAt }) =>
        author.canWrite || (since && !mayFollow(editedAt ?? createdAt, since)),
    )
    .map(({ author, body }) => ({ login: author.login, body, isMaintainer: author.canWrite }));
}

/** An agent wrote the text of a phase, though a maintainer's token may have filed it. */
export function isByMaintainer(issue: Pick<Issue, "author" | "body" | "byViewer">): boolean {
  return issue.author.canWrite && !issue.author.isBot && !markerOfIssue(issue);
}

export function issueTextOf(input: IssueInput): IssueText {
  const { issue } = input.snapshot;
  const { directions, requests, answers = [] } = input.state.work.intake;
  const pinned = pinnedOf(input.state.work.intake);
  const { title, body } = trustedText(input);
  const comments = commentsAsOf(issue.comments, pinned?.at);
  const isOurs = (label: string): boolean =>
    isAgentName(label) || hasName(Object.values(input.policy.labels), label);
  return {
    ...{ repo: input.snapshot.repository.name, base: baseOf(input.snapshot).name, number: issue.number },
    ...{ title, body: authorText(body), comments, directions, requests, answers },
    isMaintainers: isByMaintainer(issue),
    adoptedFrom: provenanceOf(input.snapshot).adoptedFrom,
    labels: issue.labels.filter((label) => !isOurs(label)),
  };
}

/** What the latest triage since the start found. */
export function findingsOf({ state }: IssueInput): string | null {
  const run = state.runs.findLast(
    ({ role, startedAt }) => role === "triage" && !isAfter(state.startedAt ?? startedAt, startedAt),
  );
  return (run?.report && resultOf("triage", run.report)?.findings) || null;
}

function writtenTodos(input: IssueInput): Todo[] {
  if (isAdopted(input.snapshot)) return [];
  const { editHistory } = input.snapshot.repository.capabilities;
  return editHistory ? readTodos(trustedText(input).body) : progressTodos(input);
}

/** What is left for an agent: not ticked, not done by an earlier run, and not marked as manual. */
export function openTodos(input: IssueInput): string[] {
  const { added, done, reopened } = input.state.work.attempt.todos;
  // An agent's todo is neutralised on its way into the body.
  const gist = (text: string): string => plainText(neutraliseLine(text)).toLowerCase();
  const written = writtenTodos(input);
  const unwritten = added.filter(
    (text) => !written.some((todo) => gist(todo.text) === gist(text)) && !isManual(text),
  );
  const open = written.filter(({ checked, manual }) => !checked && !manual).map(({ text }) => text);
  return [...new Set([...reopened, ...open, ...unwritten])].filter(
    (text) => !done.some((other) => gist(other) === gist(text)),
  );
}
