import { resultOf, type RunRecord, type RunReport, type ScriptResult, type Usage } from "@checkweigh/domain";

export interface RunView extends Omit<RunRecord, "report"> {
  outcome: RunReport["outcome"] | null;
  failure: string | null;
  /** It was cancelled, and so failed through no fault of its own. */
  wasStopped: boolean;
  /** The agent's own account of it, in Markdown. */
  said: string | null;
  tests: ScriptResult[];
  usage: Usage | null;
}

export function runView({ report, ...run }: RunRecord): RunView {
  return {
    ...run,
    outcome: report?.outcome ?? null,
    failure: report?.failure?.message ?? null,
    wasStopped: report?.failure?.cause === "cancelled",
    said: (report?.result ? saidIn(run.role, report) : null) || null,
    tests: report?.tests ?? [],
    usage: report?.usage ?? null,
  };
}

function saidIn(role: RunRecord["role"], report: RunReport): string | undefined {
  switch (role) {
    case "implement": {
      const result = resultOf(role, report);
      return result?.question || result?.summary;
    }
    case "triage":
    case "propose":
      return resultOf(role, report)?.question ?? undefined;
    case "review":
      return resultOf(role, report)?.feedback;
    case "research":
      return resultOf(role, report)?.answer;
    default:
      return undefined;
  }
}
