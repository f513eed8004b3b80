import { GROUND_RULES, paragraphs, untrusted } from "./parts";

const ASKS = {
  research: [
    "Answer this discussion from the code in this folder. Name the files that your answer rests on. Change nothing.",
    "Result: `answer`, in Markdown.",
  ],
  plan: [
    "Turn this discussion into issues, each small enough for one pull request. Read the code, and change nothing.",
    "Result: `issues`, a list of {title, body}. A body may have a `## Todo` section of checkboxes.",
  ],
};

export function discussionPrompt(role: keyof typeof ASKS, thread: string, request: string): string {
  const [ask, result] = ASKS[role];
  return paragraphs(
    ask,
    GROUND_RULES,
    untrusted("The discussion", thread),
    request && untrusted("The request", request),
    result,
  );
}
