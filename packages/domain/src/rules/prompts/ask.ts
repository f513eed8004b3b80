import { fromMaintainer, paragraphs, untrusted } from "./parts";
import type { Prompt } from "./prompt";
import { task, type IssueText } from "./task";

export function askPrompt(
  issue: IssueText,
  asked: { question: string; since: string | null; summary: string | null; standing: string | null },
): Prompt {
  const material = paragraphs(
    task(issue),
    asked.since && `The work on it so far is the commits since ${asked.since}.`,
    asked.summary && untrusted("How its author describes that work", asked.summary),
    asked.standing && untrusted("What it is waiting for", asked.standing),
    fromMaintainer("The question", asked.question),
    "Result: `answer`, in Markdown.",
  );
  return {
    job: "Answer a maintainer's question from the code in this folder. Name the files that your answer rests on. Change nothing.",
    purpose: "answer the maintainer's question below",
    material,
  };
}
