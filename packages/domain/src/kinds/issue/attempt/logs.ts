import type { LogSource } from "../../../rules/runs/sources";
import type { IssueInput } from "../snapshot";

/** The logs behind the failures that the next run is to mend. */
export function logsToRead({ state, policy }: IssueInput): LogSource[] {
  const { feedback } = state.work.attempt;
  const jobs = feedback.flatMap(({ log }) => log ?? []);
  // A run that failed tested nothing, and left the feedback of the one before it.
  const run = state.runs.findLast(({ role, report }) => role === "implement" && report && !report.failure);
  if (!run?.report || !feedback.some(({ kind }) => kind === "tests")) return jobs;
  // Checkweigh's own objections to a change are listed among its tests, and have no log.
  const scripts = [...policy.setup, ...policy.format, ...policy.tests];
  const failed = run.report.tests.filter(({ command, passed }) => !passed && scripts.includes(command));
  return [...failed.map(({ command }) => ({ command, run: run.id })), ...jobs];
}
