import type { Draft, ProposalState } from "../proposal/proposal";
import { bullets, fromMaintainer, GROUND_RULES, paragraphs, untrusted } from "./parts";
import { task, type IssueText } from "./task";

const PHASES =
  "`phases`: a list of {title, description, todos, after}, each one pull request that can merge alone. " +
  "`after` lists the earlier phases, by number from 1, that must merge first; [] lets it start at once.";

export function triagePrompt(issue: IssueText): string {
  return paragraphs(
    "Triage this issue. Read the code as far as you need, and change nothing.",
    GROUND_RULES,
    task(issue),
    `Result:\n${bullets([
      "`size` is `small` if one pull request of modest size does it with no design to agree on, else `large`",
      "`findings`: what the next agent should not have to find again, such as the files involved and the likely cause",
      `If it takes several pull requests, ${PHASES}`,
    ])}`,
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

const GOOD_PROPOSAL = `A maintainer should be able to decide on it in two minutes. Say:\n${bullets([
  "what is wrong or missing today, and the code that shows it",
  "what you would change, file by file, and what you would leave alone",
  "the other way that you weighed, and why you did not take it",
  "what could break for existing users or stored data, and how the change will be tested",
  "anything that you had to assume",
])}`;

export function proposePrompt(
  issue: IssueText,
  { status, revisions, guidance }: ProposalState,
  findings: string | null,
): string {
  const previous = status === "revising" ? revisions.at(-1) : undefined;
  return paragraphs(
    `${previous ? "Revise the" : "Write a"} proposal for how to implement this issue. Read the code, and change nothing.`,
    GOOD_PROPOSAL,
    GROUND_RULES,
    task(issue),
    findings && untrusted("What triage found", findings),
    previous && untrusted("The proposal so far", describeDraft(previous.draft)),
    ...(previous?.reviews ?? []).map(({ reviewer, verdict, feedback }) =>
      untrusted(`Review by ${reviewer}: ${verdict}`, feedback),
    ),
    guidance && fromMaintainer("What to change", guidance),
    "Result: `proposal`, in Markdown; and the lists `todos`, `acceptanceCriteria` and `affectedAreas`. " +
      `Only if it takes several pull requests, ${PHASES}`,
  );
}
