import type { Reviewer } from "../policy/policy";
import type { Draft } from "../proposal/proposal";
import type { ScriptResult } from "../runs/run";
import { describeDraft } from "./intake";
import { bullets, paragraphs, untrusted } from "./parts";
import type { Prompt } from "./prompt";
import { task, type IssueText } from "./task";

const FOCUSES: Record<string, string> = {
  general: "whether it is correct, complete and no more complicated than it must be",
  product: "whether users get what the issue asks for, and nothing that would surprise them",
  engineering: "design, correctness, security and fit with the existing code",
  qa: "edge cases, failure modes, and whether the tests would catch a regression",
  research: "whether its claims about the code and its libraries are true, and what prior art it misses",
};

const VERDICT =
  "Result: `verdict`, which is `approve` or `reject`, and `feedback` that says what must change, and where. " +
  "Reject only for something that you would not let a colleague merge, and not for taste.";

function focusOf({ focus }: Reviewer): string {
  return (Object.hasOwn(FOCUSES, focus) && FOCUSES[focus]) || focus;
}

export function reviewProposalPrompt(issue: IssueText, draft: Draft, reviewer: Reviewer): Prompt {
  return {
    job: `Review this proposal against the issue and the code. Change nothing. Judge: ${focusOf(reviewer)}.`,
    purpose: `review the proposal below, and to judge: ${focusOf(reviewer)}`,
    material: paragraphs(task(issue), untrusted("The proposal", describeDraft(draft)), VERDICT),
  };
}

export interface WorkToReview {
  draft: Draft | null;
  /** The commit that it was built on. */
  since: string;
  paths: string[];
  summary: string | null;
  /** Those that Checkweigh ran on this very tree. */
  tests: ScriptResult[];
  /** Why the last round sent it back. */
  objections: string[];
}

export function reviewWorkPrompt(issue: IssueText, reviewer: Reviewer, work: WorkToReview): Prompt {
  const { draft, since, paths, summary, tests, objections } = work;
  const results = tests.map(({ command, passed }) => `${command}: ${passed ? "passed" : "failed"}`);
  const job = paragraphs(
    `Review the implementation in this folder: the commits since ${since}. Change nothing. Judge: ${focusOf(reviewer)}.`,
    "Check its author's claims against the code. Look for tests that were removed, skipped or loosened.",
  );
  const material = paragraphs(
    task(issue),
    draft && untrusted("The approved proposal and its acceptance criteria", describeDraft(draft)),
    summary && untrusted("What its author says of it", summary),
    objections.length > 0 &&
      untrusted("The last round's objections. See whether each is met", paragraphs(...objections)),
    results.length > 0
      ? `Checkweigh ran these on it:\n${bullets(results)}`
      : "Checkweigh has run no tests on this commit.",
    untrusted("Changed files", paths.join("\n")),
    VERDICT,
  );
  return { job, purpose: `review the commits since ${since}, and to judge: ${focusOf(reviewer)}`, material };
}
