import type { Period } from "@checkweigh/engine";
import type { ReactNode } from "react";
import { compact, counted, dollars, percent, preciseDuration } from "@/text/format";
import { Bars, type Series } from "./bars";
import { Panel } from "./panel";

type Reading = (period: Period) => number;

const RUNNER_FILLS = ["bg-solid", "bg-teal", "bg-amber", "bg-rose", "bg-soft", "bg-edge"];

const otherMs: Reading = ({ cycleMs, agentMs, checksMs, peopleMs }) =>
  Math.max(0, cycleMs - agentMs - checksMs - peopleMs);

export function Trends({ periods, labels }: { periods: Period[]; labels: string[] }): ReactNode {
  const total = (read: Reading): number => periods.reduce((sum, period) => sum + read(period), 0);
  const summed = (name: string, fill: string, read: Reading): Series => ({
    name,
    fill,
    values: periods.map(read),
    overall: total(read),
  });
  const merged = total((period) => period.merged);
  const perMerge = (name: string, fill: string, read: Reading): Series => ({
    name,
    fill,
    values: periods.map((period) => read(period) / (period.merged || 1)),
    overall: total(read) / (merged || 1),
  });
  const runners = [...new Set(periods.flatMap(({ usdByRunner }) => Object.keys(usdByRunner)))].sort();
  const spend = runners.map((runner, index) =>
    summed(
      runner,
      RUNNER_FILLS[index % RUNNER_FILLS.length] ?? "",
      ({ usdByRunner }) => usdByRunner[runner] ?? 0,
    ),
  );
  const usd = spend.reduce((sum, { overall }) => sum + overall, 0);
  const judged = total((period) => period.judged);

  return (
    <>
      <Panel title="Merges" figure={compact(merged)} note={merged === 1 ? "issue" : "issues"}>
        <Bars
          labels={labels}
          series={[summed("Merged", "bg-solid", (period) => period.merged)]}
          format={compact}
          empty="Nothing merged in this time"
        />
      </Panel>
      <Panel
        title="Cycle time"
        figure={merged > 0 ? preciseDuration(total(({ cycleMs }) => cycleMs) / merged) : "–"}
        note="from start to merge, on average"
      >
        <Bars
          labels={labels}
          series={[
            perMerge("Agent", "bg-solid", ({ agentMs }) => agentMs),
            perMerge("Checks", "bg-teal", ({ checksMs }) => checksMs),
            perMerge("People", "bg-amber", ({ peopleMs }) => peopleMs),
            perMerge("Queue and steps", "bg-edge", otherMs),
          ]}
          format={preciseDuration}
          empty="Nothing merged in this time"
        />
      </Panel>
      <Panel
        title="Spend by runner"
        figure={dollars(usd)}
        note={merged > 0 ? `${dollars(usd / merged)} for each merge` : ""}
      >
        <Bars labels={labels} series={spend} format={dollars} empty="Nothing spent in this time" />
      </Panel>
      <Panel
        title="Verification rate"
        figure={judged > 0 ? percent(total(({ asPredicted }) => asPredicted) / judged) : "–"}
        note={`of ${counted(judged, "step")} ended as predicted`}
      >
        <Bars
          labels={labels}
          series={[
            summed("As predicted", "bg-teal", ({ asPredicted }) => asPredicted),
            summed("Differed", "bg-rose", (period) => period.judged - period.asPredicted),
          ]}
          format={compact}
          empty="No step was verified in this time"
        />
      </Panel>
    </>
  );
}
