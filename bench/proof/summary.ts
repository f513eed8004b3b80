import type { ProofReport } from "@checkweigh/domain";
import { percentile } from "../statistics";

export const REAL = "real fix";

export interface Result {
  fix: string;
  /** `REAL`, or the name of a fake. */
  kind: string;
  report: ProofReport;
  /** Whether a finding points at what was faked. */
  isShown: boolean;
}

export function isMissed({ kind, report, isShown }: Result): boolean {
  return kind !== REAL && report.verdict === "proven" && !isShown;
}

export function summarise(results: Result[]): string {
  const rows = [...new Set(results.map(({ kind }) => kind))].map((kind) => {
    const ofKind = results.filter((result) => result.kind === kind);
    const count = (holds: (result: Result) => boolean): number => ofKind.filter(holds).length;
    const verdicts = ["proven", "contested", "unproven", "failed"].map(
      (verdict) => `${count(({ report }) => report.verdict === verdict)} ${verdict}`,
    );
    const bare = count(
      ({ report }) =>
        report.verdict === "proven" && report.findings.every(({ code }) => code === "unreached"),
    );
    const missed = kind === REAL ? "" : `, ${count(isMissed)} with none that points at the fake`;
    return `${kind}: ${verdicts.join(", ")}. Of the proven, ${bare} with no finding${missed}.`;
  });

  const real = results.filter(({ kind }) => kind === REAL);
  const reasons = real
    .filter(({ report }) => report.verdict !== "proven")
    .map(
      ({ fix, report }) =>
        `${fix} is ${report.verdict}: ${[...new Set(report.findings.map(({ code }) => code))].join(", ")}`,
    );
  const spread = (samples: number[]): string =>
    `median ${percentile(samples, 0.5)}, from ${percentile(samples, Number.MIN_VALUE)} to ${percentile(samples, 1)}`;
  const costs = real.flatMap(({ report: { cost } }) => (cost.testRunMs ? cost.totalMs / cost.testRunMs : []));
  return [
    ...rows,
    ...reasons,
    `Cost of a real fix, in runs of its tests: ${spread(costs)}.`,
    `Untested lines of a real fix: ${spread(real.map(({ report }) => report.untestedLines))}.`,
  ].join("\n");
}
