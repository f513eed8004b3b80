"use client";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";

export interface Series {
  name: string;
  fill: string;
  /** One for each label. */
  values: number[];
  /** Over the whole span. */
  overall: number;
}

interface Props {
  labels: string[];
  series: Series[];
  format(value: number): string;
  /** What to say over a chart with no bars. */
  empty: string;
}

/** Stacked bars. The legend gives the whole span's figures, or those of the bar pointed at. */
export function Bars({ labels, series, format, empty }: Props): ReactNode {
  const [pointed, point] = useState<number | null>(null);
  const totals = labels.map((_, index) => series.reduce((sum, { values }) => sum + (values[index] ?? 0), 0));
  const top = Math.max(...totals);
  return (
    <div className="relative space-y-1.5 text-xs text-soft tabular-nums">
      <div aria-hidden className="space-y-1.5">
        <p className="h-4">{top > 0 && format(top)}</p>
        <div
          onPointerLeave={() => point(null)}
          className="relative flex h-32 border-y [border-top-style:dashed] border-b-edge"
        >
          {top === 0 && <p className="absolute inset-0 grid place-items-center text-[13px]">{empty}</p>}
          {labels.map((label, index) => (
            <div
              key={label}
              onPointerEnter={() => point(index)}
              className={clsx(
                "flex min-w-0 flex-1 flex-col-reverse items-center",
                index === pointed && "bg-ink/5",
              )}
            >
              {series.map(({ name, fill, values }) => (
                <div
                  key={name}
                  className={clsx("w-3/4 max-w-8", fill)}
                  style={{ height: `${top && ((values[index] ?? 0) / top) * 100}%` }}
                />
              ))}
            </div>
          ))}
        </div>
        <p className="flex justify-between">
          <span>{labels[0]}</span>
          <span className="font-medium text-ink">{pointed !== null && labels[pointed]}</span>
          <span>{labels.at(-1)}</span>
        </p>
      </div>
      <ul className="flex min-h-4 flex-wrap gap-x-4 gap-y-1 pt-1">
        {series.map(({ name, fill, values, overall }) => (
          <li key={name} className="flex items-center gap-1.5">
            <span className={clsx("size-2 rounded-xs", fill)} />
            {name}{" "}
            <span className="text-ink">{format(pointed === null ? overall : (values[pointed] ?? 0))}</span>
          </li>
        ))}
      </ul>
      <ul className="sr-only">
        {labels.map(
          (label, index) =>
            totals[index] !== 0 && (
              <li key={label}>
                {label}:{" "}
                {series.map(({ name, values }) => `${name} ${format(values[index] ?? 0)}`).join(", ")}
              </li>
            ),
        )}
      </ul>
    </div>
  );
}
