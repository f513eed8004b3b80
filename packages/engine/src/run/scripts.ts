import { MINUTE, type Policy, type ScriptResult, type TranscriptEntry } from "@checkweigh/domain";
import type { Launch, Runners } from "../ports/runners";
import type { Worktree } from "../ports/workspace";

export function launchIn(
  place: Worktree,
  { limits }: Policy,
  signal: AbortSignal,
  onEntry: (entry: TranscriptEntry) => void,
): Launch {
  return {
    place,
    signal,
    onEntry,
    timeLimitMs: limits.runMinutes * MINUTE,
    stallLimitMs: limits.stallMinutes * MINUTE,
  };
}

/** In order, up to the first that fails. */
export async function runScripts(
  runners: Runners,
  commands: string[],
  launch: Launch,
  secrets: Record<string, string> = {},
): Promise<ScriptResult[]> {
  const results: ScriptResult[] = [];
  for (const command of commands) {
    const result = await runners.script(command, { ...launch, secrets });
    results.push(result);
    if (!result.passed) break;
  }
  return results;
}

export function failuresIn(results: ScriptResult[]): ScriptResult[] {
  return results.filter(({ passed }) => !passed);
}

export function describeFailure(results: ScriptResult[]): string | null {
  const [failed] = failuresIn(results);
  return failed ? `\`${failed.command}\` failed:\n${failed.output.slice(-1500)}` : null;
}
