import type { Outputs } from "@checkweigh/api";
import type { ReactNode } from "react";
import { compact, counted, dollars, percent } from "@/text/format";

export function DayStrip({
  totals,
  waiting,
}: {
  totals?: Outputs["inbox"]["recent"]["totals"];
  waiting?: number;
}): ReactNode {
  const figures = [
    { name: "Merged", value: totals?.merged, note: totals?.merged === 1 ? "issue" : "issues" },
    {
      name: "Cost",
      value: totals && dollars(totals.usd),
      note: totals && `${compact(totals.tokens)} tokens`,
    },
    {
      name: "As predicted",
      value: totals && (totals.judged > 0 ? percent(totals.asPredicted / totals.judged) : "–"),
      note: totals && `${totals.asPredicted.toLocaleString("en-US")} of ${counted(totals.judged, "step")}`,
    },
    { name: "Waiting for you", value: waiting, note: "now" },
  ];
  return (
    <section aria-label="The last 24 hours">
      <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line sm:grid-cols-4">
        {figures.map(({ name, value, note }) => (
          <div key={name} className="bg-card px-4 py-3">
            <dt className="text-xs font-medium text-soft">{name}</dt>
            <dd className="mt-0.5 flex h-8 items-center text-2xl font-semibold tracking-tight tabular-nums">
              {value ?? <span className="block h-6 w-12 animate-pulse rounded bg-ink/6" />}
            </dd>
            <dd className="h-4 truncate text-xs text-soft">{note}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
