import { lastJudged, resultOf } from "../../delivery/base-checks";
import { short } from "../../rules/commands/fields";
import type { CheckedCommit } from "../../words/snapshot/repository";
import { counted } from "../../words/text/counted";
import type { Suspect } from "./snapshot";

/** What the line shows of where one check began to fail. `commit` is the one whose failure the finding rests on. */
export type Blame = { name: string; commit: CheckedCommit } & (
  | { kind: "ours"; suspect: Suspect; from: string }
  /** `isPending`: a result that is still to come may narrow it down. */
  | { kind: "untold"; why: string; isPending: boolean }
);

/**
 * A merge is blamed only if the check passed on the commit just before it, and failed on its last one. Null if the
 * check's newest result is no failure.
 */
export function blameFor(name: string, line: CheckedCommit[], suspects: Suspect[]): Blame | null {
  const newest = lastJudged(line, name);
  if (!newest || resultOf(newest, name) !== "failed") return null;
  const passedAt = line.findIndex((commit) => resultOf(commit, name) === "passed");
  const passed = line[passedAt];
  if (!passed) {
    const why = `It has not passed on the last ${counted(line.length, "commit")}, so the one that broke it cannot be told.`;
    return { kind: "untold", name, commit: newest, why, isPending: line.some(isPendingOn(name)) };
  }
  const failedAt = line.findLastIndex((commit, at) => at < passedAt && resultOf(commit, name) === "failed");
  const between = line.slice(failedAt, passedAt);
  const [commit = newest] = between;
  const suspect = suspects.find(({ merge }) => merge.commit === commit.sha);
  if (suspect?.from === passed.sha && !suspect.wasBlamed)
    return { kind: "ours", name, commit, suspect, from: passed.sha };

  const seen = `It passed on ${short(passed.sha)} and first failed on ${short(commit.sha)}`;
  const why = `${seen}${whyNotBlamed(between.length - 1, passed, suspect)}`;
  return { kind: "untold", name, commit, why, isPending: between.some(isPendingOn(name)) };
}

function isPendingOn(name: string): (commit: CheckedCommit) => boolean {
  return (commit) => resultOf(commit, name) === "pending";
}

function whyNotBlamed(unjudged: number, passed: CheckedCommit, suspect: Suspect | undefined): string {
  if (suspect?.from === passed.sha)
    return `, the merge of #${suspect.merge.pull}, whose revert has been offered before.`;
  if (unjudged > 0)
    return `. It has no result on ${counted(unjudged, "commit")} between them, so the one that broke it cannot be told.`;
  return suspect
    ? `, which is only a part of the merge of #${suspect.merge.pull}.`
    : ", which is not a merge that Checkweigh made.";
}
