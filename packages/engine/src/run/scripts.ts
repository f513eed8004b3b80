import {
  allowedHosts,
  failingPart,
  MINUTE,
  type Policy,
  type ScriptResult,
  type TranscriptEntry,
} from "@checkweigh/domain";
import type { Launch, Runners } from "../ports/runners";
import type { Worktree } from "../ports/workspace";

export type LaunchInWorktree = Launch & { place: Worktree };

export function launchIn(
  place: Worktree,
  { limits, network, env }: Policy,
  signal: AbortSignal,
  onEntry: (entry: TranscriptEntry) => void,
): LaunchInWorktree {
  return {
    place,
    signal,
    onEntry,
    timeLimitMs: limits.runMinutes * MINUTE,
    stallLimitMs: limits.stallMinutes * MINUTE,
    resources: limits,
    env,
    ...(network && { allowedHosts: allowedHosts(network) }),
  };
}

/** In order, up to the first that fails. Its output ends with what could not be fetched, which may be the cause. */
export async function runScripts(
  runners: Runners,
  commands: string[],
  launch: LaunchInWorktree,
  secrets: Record<string, string> = {},
): Promise<ScriptResult[]> {
  const results: ScriptResult[] = [];
  for (const command of commands) {
    const result = await runners.script(command, { ...launch, secrets });
    if (!result.passed)
      return [...results, { ...result, output: [result.output, ...launch.place.unfetched].join("\n") }];
    results.push(result);
  }
  return results;
}

/** Each command gets the policy's services afresh. */
export function runTests(
  runners: Runners,
  { tests, services }: Policy,
  launch: LaunchInWorktree,
): Promise<ScriptResult[]> {
  return runScripts(runners, tests, { ...launch, services });
}

export function failuresIn(results: ScriptResult[]): ScriptResult[] {
  return results.filter(({ passed }) => !passed);
}

export function describeFailure(results: ScriptResult[]): string | null {
  const [failed] = failuresIn(results);
  return failed ? `\`${failed.command}\` failed:\n${failingPart(failed.output, 1500)}` : null;
}
