import type { Draft, ProposalState } from "../proposal/proposal";
import { bullets, fromMaintainer, paragraphs, untrusted } from "./parts";
import type { Prompt } from "./prompt";
import { task, type IssueText } from "./task";

const PHASES =
  "`phases`: a list of {title, description, todos, after}, each one pull request that can merge alone. " +
  "`after` lists the earlier phases, by number from 1, that must merge first; [] lets it start at once.";

const GOOD_TRIAGE = `Triage this issue. Read the code as far as you need, and change nothing.\n${bullets([
  "Find the code that it is about, and see whether what it says of that code is so.",
  "Ask only what the code cannot tell you, and only if a wrong guess would waste the work. A question stops it until a person replies.",
])}`;

export function triagePrompt(issue: IssueText): Prompt {
  const result = bullets([
    "`size` is `small` if one pull request of modest size does it with no design to agree on, else `large`",
    "`findings`: what the next agent should not have to find again, such as the files involved and the likely cause",
    `If it takes several pull requests, ${PHASES}`,
    "`question`, only if work should not begin without a maintainer's answer: the issue is unclear, or the code already does what it asks",
    "`duplicateOf`, only if an issue or pull request that you were shown already covers all of it: that one's number. A maintainer is asked, and nothing is closed",
  ]);
  return {
    job: GOOD_TRIAGE,
    purpose: "triage the issue below",
    material: paragraphs(task(issue), `Result:\n${result}`),
  };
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
): Prompt {
  const previous = status === "revising" ? revisions.at(-1) : undefined;
  const material = paragraphs(
    task(issue),
    findings && untrusted("What triage found", findings),
    previous && untrusted("The proposal so far", describeDraft(previous.draft)),
    ...(previous?.reviews ?? []).map(({ reviewer, verdict, feedback }) =>
      untrusted(`Review by ${reviewer}: ${verdict}`, feedback),
    ),
    guidance && fromMaintainer("What to change", guidance),
    "Result: `proposal`, in Markdown; and the lists `todos`, `acceptanceCriteria` and `affectedAreas`. " +
      `Only if it takes several pull requests, ${PHASES}`,
    "If the whole design turns on something that only a maintainer can tell you, give `question` and no proposal. " +
      "You will be run again with the answer. Put a lesser doubt in the proposal, as an assumption.",
  );
  return {
    job: paragraphs(
      `${previous ? "Revise the" : "Write a"} proposal for how to implement this issue. Read the code, and change nothing.`,
      GOOD_PROPOSAL,
    ),
    purpose: previous ? "revise the proposal below" : "write a proposal for the issue below",
    material,
  };
}
