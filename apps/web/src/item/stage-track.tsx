import type { TrackStage } from "@checkweigh/api";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { words } from "@/text/format";

const BARS = { open: "bg-solid", held: "bg-bad", done: "bg-good", dropped: "bg-soft" };

export function StageTrack({ track, state }: { track: TrackStage[]; state: keyof typeof BARS }): ReactNode {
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
              place === "ahead" ? "bg-line" : BARS[state],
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
