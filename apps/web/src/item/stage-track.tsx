import type { TrackStage } from "@checkweigh/api";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { words } from "@/text/format";
import type { Tone } from "@/ui/badge";

const BARS: Record<Tone, string> = {
  accent: "bg-solid",
  good: "bg-good",
  warn: "bg-warn",
  hot: "bg-hot",
  bad: "bg-bad",
  plain: "bg-soft",
};

export function StageTrack({ track, tone }: { track: TrackStage[]; tone: Tone }): ReactNode {
  if (track.length === 0) return null;
  return (
    <ol aria-label="Stages" className="flex gap-1">
      {track.map(({ stage, place }) => (
        <li
          key={stage}
          aria-current={place === "current" ? "step" : undefined}
          className={place === "current" ? "flex-1" : "min-w-0 flex-1"}
        >
          <span
            className={clsx(
              "mb-1.5 block h-1 rounded-full",
              place === "ahead" ? "bg-line" : BARS[tone],
              place === "passed" && "opacity-45",
            )}
          />
          <span
            className={clsx("text-xs", place === "current" ? "font-semibold" : "text-soft max-sm:sr-only")}
          >
            {words(stage)}
          </span>
        </li>
      ))}
    </ol>
  );
}
