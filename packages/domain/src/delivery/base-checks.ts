import type { Failure } from "../item/aftermath";
import { isUnfinished, type CheckedCommit } from "../words/snapshot/repository";

// A `line` is a base's newest commits along first parents, newest first.

/** Null if the check was cancelled or skipped there, or never ran: that says nothing of the commit. */
export function resultOf({ checks }: CheckedCommit, name: string): "passed" | "failed" | "pending" | null {
  const own = checks.filter((check) => check.name === name);
  if (own.some(({ status }) => status === "failed")) return "failed";
  if (own.some(isUnfinished)) return "pending";
  if (own.some(({ status }) => status === "cancelled")) return null;
  return own.some(({ status }) => status === "passed" || status === "neutral") ? "passed" : null;
}

/** The newest commit on which the check passed or failed. */
export function lastJudged(line: CheckedCommit[], name: string): CheckedCommit | undefined {
  return line.find((commit) => ["passed", "failed"].includes(resultOf(commit, name) ?? ""));
}

/** That commit and those after it. All of the line, if the commit is not in it. */
export function fromCommit(line: CheckedCommit[], sha: string): CheckedCommit[] {
  const index = line.findIndex((commit) => commit.sha === sha);
  return index < 0 ? line : line.slice(0, index + 1);
}

/** A failure stands until the check passes on that commit or a later one, or has gone from the line altogether. */
export function standingOf(line: CheckedCommit[], { name, sha }: Failure): "green" | "red" | "pending" {
  const judged = lastJudged(fromCommit(line, sha), name);
  if (judged) return resultOf(judged, name) === "failed" ? "red" : "green";
  return line.some((commit) => commit.sha === sha || resultOf(commit, name)) ? "pending" : "green";
}

export function areMended(line: CheckedCommit[], failures: Failure[]): boolean {
  return failures.every((failure) => standingOf(line, failure) === "green");
}

/** Whether the line may have been read from before these failures' commits were made. */
export function lacksCommitOf(line: CheckedCommit[], failures: Failure[]): boolean {
  return failures.some(({ sha }) => !line.some((commit) => commit.sha === sha));
}

/** The checks whose newest result among these commits is a failure. */
export function failuresIn(line: CheckedCommit[]): Failure[] {
  return checkNamesIn(line).flatMap((name) => {
    const judged = lastJudged(line, name);
    return judged && resultOf(judged, name) === "failed" ? [{ name, sha: judged.sha }] : [];
  });
}

export function checkNamesIn(line: CheckedCommit[]): string[] {
  return [...new Set(line.flatMap(({ checks }) => checks.map(({ name }) => name)))];
}
