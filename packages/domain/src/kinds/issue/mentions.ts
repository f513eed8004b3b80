import { markerOfIssue } from "../../rules/marks/markers";
import { keptComments } from "../../rules/prompts/task";
import type { LogSource, Mentions } from "../../rules/runs/sources";
import { pinnedOf } from "./intake/state";
import { issueTextOf } from "./intake/text";
import { pullOf, type IssueInput } from "./snapshot";

/**
 * Where to look for links and images. `latest` is what this run alone is told. Only so many are fetched, so a
 * maintainer's newest words come first, and strangers' comments last.
 */
export function mentionsOf(input: IssueInput, latest: string[] = [], logs: LogSource[] = []): Mentions {
  const { issue, repository } = input.snapshot;
  const { title, body, comments, directions, requests, answers } = issueTextOf(input);
  const kept = keptComments(comments);
  const said = (isMaintainer: boolean): string[] =>
    kept.filter((comment) => comment.isMaintainer === isMaintainer).map((comment) => comment.body);
  const asked = answers.flatMap(({ question, answer }) => [question, answer]);
  const pull = pullOf(input);
  return {
    home: { repo: repository.name, url: issue.url },
    own: [issue.number, ...(pull ? [pull.number] : [])],
    texts: [
      ...[...asked, ...requests, ...directions, ...latest].reverse(),
      ...[...said(true), title, body, ...said(false)],
    ],
    logs,
    acceptedAt: pinnedOf(input.state.work.intake)?.at ?? input.now,
    ...(issue.parent !== null && markerOfIssue(issue) && { phaseOf: issue.parent }),
  };
}
