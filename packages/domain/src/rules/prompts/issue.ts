import type { Reviewer } from "../policy/policy";
import type { Draft, ProposalState } from "../proposal/proposal";
import type { Provenance } from "../risk/provenance";
import type { Feedback } from "./feedback";
import { bullets, GROUND_RULES, numbered, paragraphs, untrusted } from "./parts";

/** The text of an issue that an agent may see. */
export interface IssueText extends Partial<Provenance> {
  number: number;
  title: string;
  body: string;
  comments: { login: string; body: string }[];
  /** What maintainers said with `/pivot`, and with `/fix`. Oldest first. */
  directions: string[];
  requests: string[];
}

function task({ number, title, body, comments, directions, requests, adoptedFrom, base }: IssueText): string {
  return paragraphs(
    untrusted(
      adoptedFrom ? `Pull request #${number}, by ${adoptedFrom}` : `Issue #${number}`,
      `${title}\n\n${body}`.trim(),
    ),
    base && untrusted("It is to merge into this branch, not the default one", base),
    comments.length > 0 &&
      untrusted(
        "Its comments",
        comments
          .slice(-30)
          .map(({ login, body }) => `${login}: ${body}`)
          .join("\n\n"),
      ),
    directions.length > 0 &&
      untrusted(
        "Maintainers changed the direction. Each outranks the issue, and those before it",
        numbered(directions),
      ),
    requests.length > 0 &&
      untrusted("Maintainers also asked for these, which all still hold", numbered(requests)),
  );
}

const PHASES =
  "`phases`: a list of {title, description, todos, after}, each one pull request that can merge alone. " +
  "`after` lists the earlier phases, by number from 1, that must merge first; [] lets it start at once.";

export function triagePrompt(issue: IssueText): string {
  return paragraphs(
    "Triage this issue. Read the code as far as you need, and change nothing.",
    GROUND_RULES,
    task(issue),
    "Result: `size` is `small` if one pull request of modest size does it with no design to agree on, else `large`. " +
      `If it takes several pull requests, add ${PHASES}`,
  );
}

export function describeDraft({ proposal, todos, acceptanceCriteria, affectedAreas, phases }: Draft): string {
  return paragraphs(
    proposal,
    todos.length > 0 && `Todos:\n${bullets(todos)}`,
    acceptanceCriteria.length > 0 && `Acceptance criteria:\n${bullets(acceptanceCriteria)}`,
    affectedAreas.length > 0 && `Affected areas:\n${bullets(affectedAreas)}`,
    ...phases.map(({ title, description, todos, after }, index) =>
      paragraphs(
        `Phase ${index + 1}: ${title}`,
        after && `After phases: ${after.join(", ") || "none"}`,
        description,
        bullets(todos),
      ),
    ),
  );
}

export function proposePrompt(issue: IssueText, { status, revisions, guidance }: ProposalState): string {
  const previous = status === "revising" ? revisions.at(-1) : undefined;
  return paragraphs(
    `${previous ? "Revise the" : "Write a"} proposal for how to implement this issue. Read the code, and change nothing.`,
    GROUND_RULES,
    task(issue),
    previous && untrusted("The proposal so far", describeDraft(previous.draft)),
    ...(previous?.reviews ?? []).map(({ reviewer, verdict, feedback }) =>
      untrusted(`Review by ${reviewer}: ${verdict}`, feedback),
    ),
    guidance && untrusted("What a maintainer asks for", guidance),
    "Result: `proposal`, in Markdown; and the lists `todos`, `acceptanceCriteria` and `affectedAreas`. " +
      `Only if it takes several pull requests, ${PHASES}`,
  );
}

const FOCUSES: Record<string, string> = {
  general: "whether it is correct, complete and no more complicated than it must be",
  product: "whether users get what the issue asks for, and nothing that would surprise them",
  engineering: "design, correctness, security and fit with the existing code",
  qa: "edge cases, failure modes, and whether the tests would catch a regression",
  research: "whether its claims about the code and its libraries are true, and what prior art it misses",
};

const VERDICT =
  "Result: `verdict`, which is `approve` or `reject`, and `feedback` that says what must change.";

function focusOf({ focus }: Reviewer): string {
  return `Judge: ${Object.hasOwn(FOCUSES, focus) ? FOCUSES[focus] : focus}.`;
}

export function reviewProposalPrompt(issue: IssueText, draft: Draft, reviewer: Reviewer): string {
  return paragraphs(
    `Review this proposal against the issue and the code. Change nothing. ${focusOf(reviewer)}`,
    GROUND_RULES,
    task(issue),
    untrusted("The proposal", describeDraft(draft)),
    VERDICT,
  );
}

export function reviewWorkPrompt(
  issue: IssueText,
  draft: Draft | null,
  reviewer: Reviewer,
  change: { base: string; paths: string[] },
): string {
  return paragraphs(
    `Review the implementation in this folder: the commits since ${change.base}. Change nothing. ${focusOf(reviewer)}`,
    GROUND_RULES,
    task(issue),
    draft && untrusted("The approved proposal and its acceptance criteria", describeDraft(draft)),
    untrusted("Changed files", change.paths.join("\n")),
    VERDICT,
  );
}

export function askPrompt(
  issue: IssueText,
  asked: { question: string; since: string | null; summary: string | null; standing: string | null },
): string {
  return paragraphs(
    "Answer a maintainer's question from the code in this folder. Name the files that your answer rests on. Change nothing.",
    GROUND_RULES,
    task(issue),
    asked.since && `The work on it so far is the commits since ${asked.since}.`,
    asked.summary && untrusted("How its author describes that work", asked.summary),
    asked.standing && untrusted("What it is waiting for", asked.standing),
    untrusted("The question", asked.question),
    "Result: `answer`, in Markdown.",
  );
}

export interface Assignment {
  draft: Draft | null;
  todos: string[];
  notes: string[];
  feedback: Feedback[];
  tests: string[];
  format: string[];
  hasEarlierChanges: boolean;
  hasBranchMoved: boolean;
  conflicts: string[];
  /** How the last run described the change. */
  summary: string | null;
  template: string;
}

export function implementPrompt(issue: IssueText, work: Assignment): string {
  const threads = work.feedback.filter(({ threadId }) => threadId);
  const headingOf = (feedback: Feedback): string =>
    feedback.threadId ? `To deal with, as thread ${threads.indexOf(feedback) + 1}` : "To deal with";
  return paragraphs(
    issue.adoptedFrom
      ? "This folder holds someone else's pull request. Deal with what is listed below by editing its files. Keep what its author meant: do not undo their change, and do no more than is asked."
      : "Implement this issue by editing the files in this folder. Follow the conventions of the code around you.",
    GROUND_RULES,
    task(issue),
    work.draft && untrusted("The approved proposal", describeDraft(work.draft)),
    work.todos.length > 0 && untrusted("Open todos", numbered(work.todos)),
    work.notes.length > 0 && untrusted("Notes from earlier runs", bullets(work.notes)),
    ...work.feedback.map((feedback) =>
      untrusted(headingOf(feedback), `${feedback.about}:\n\n${feedback.text}`),
    ),
    work.hasEarlierChanges &&
      !issue.adoptedFrom &&
      "The folder already holds the changes of an earlier run. Build on them.",
    work.hasBranchMoved &&
      "Someone has pushed to the branch since that run, and the folder holds their changes too. Where the two " +
        "clash there are conflict markers: keep what that person meant, and leave no marker.",
    work.conflicts.length > 0 &&
      untrusted(
        "The base branch is being merged in. Leave no conflict marker in these files",
        work.conflicts.join("\n"),
      ),
    work.format.length > 0 && `These then format your changes, and must succeed:\n${bullets(work.format)}`,
    work.tests.length > 0 && `These must pass afterwards:\n${bullets(work.tests)}`,
    work.summary && untrusted("The pull request's description so far", work.summary),
    work.template && untrusted("The template for a pull request's description", work.template),
    `Result, every field optional:\n${bullets([
      "`title` for the pull request, which says what the change does, in the style that `git log` shows",
      issue.adoptedFrom
        ? "`summary`: what you changed and why, for a comment to its author"
        : `\`summary\`, its description: what the whole change does and why. It replaces any earlier one${work.template ? ". Fill in the template, without its comments" : ""}`,
      "`commitMessage` for the changes that are not committed yet: a subject, a blank line, and why",
      ...(threads.length > 0
        ? [
            "`replies`, a list of {thread, text}: your answer to each thread by its number, also where you decline",
          ]
        : []),
      "`done`, the numbers of the todos that you finished; `todos`, new ones; `notes` for the next run",
      "`finished: false` if work remains",
      "`question`, only if you cannot go on without a maintainer's answer",
    ])}`,
  );
}
