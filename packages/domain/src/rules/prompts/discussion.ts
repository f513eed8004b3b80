import { paragraphs, untrusted } from "./parts";
import type { Prompt } from "./prompt";

const ASKS = {
  research: {
    job: "Answer this discussion from the code in this folder. Name the files that your answer rests on. Change nothing.",
    purpose: "answer the discussion below",
    result: "Result: `answer`, in Markdown.",
  },
  plan: {
    job: "Turn this discussion into issues, each small enough for one pull request. Read the code, and change nothing.",
    purpose: "turn the discussion below into issues",
    result: "Result: `issues`, a list of {title, body}. A body may have a `## Todo` section of checkboxes.",
  },
};

export function discussionPrompt(role: keyof typeof ASKS, thread: string, request: string): Prompt {
  const { result, ...ask } = ASKS[role];
  const material = paragraphs(
    untrusted("The discussion", thread),
    request && untrusted("The request", request),
    result,
  );
  return { ...ask, material };
}
