import { paragraphs } from "../../../rules/prompts/parts";
import type { Repository } from "../../../words/snapshot/repository";
import { clip } from "../../../words/text/neutralise";

const SUMMARY_HEADING = /^#{1,6} .*\b(summary|description|what|changes?|overview|why)\b.*$/im;

export function templateOf({ pullTemplate }: Repository): string {
  return clip(pullTemplate ?? "", 20_000).replaceAll("\r\n", "\n");
}

/** Whether the agent filled the pull request's template in, which shows by one of its headings or boxes. */
export function followsTemplate(summary: string, repository: Repository): boolean {
  const own = new Set(landmarksOf(summary));
  return landmarksOf(templateOf(repository)).some((landmark) => own.has(landmark));
}

function landmarksOf(markdown: string): string[] {
  const lines = markdown.matchAll(/^(?:#{1,6} |[-*] \[[ x]\] |\*\*)(.+)$/gim);
  return Array.from(lines, ([, text = ""]) => text.trim().toLowerCase());
}

/** Puts our block under the template's summary heading, or else above it. */
export function inTemplate(block: string, repository: Repository): string {
  const template = templateOf(repository);
  return SUMMARY_HEADING.test(template)
    ? template.replace(SUMMARY_HEADING, (heading) => `${heading}\n\n${block}\n`)
    : paragraphs(block, template);
}
