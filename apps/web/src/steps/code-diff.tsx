"use client";
import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, type ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { Part } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { Loaded, Skeleton } from "@/ui/states";
import { useIsNear } from "@/ui/use-is-near";

const DiffView = lazy(async () => ({ default: (await import("./diff-view")).DiffView }));

export function CodeDiff({ step }: { step: string }): ReactNode {
  // A long inbox would otherwise take all of the browser's connections, and hold up an answer.
  const [isNear, ref] = useIsNear();
  const query = useQuery(trpc.steps.codeDiff.queryOptions({ id: step }, { ...IMMUTABLE, enabled: isNear }));
  return (
    <div ref={ref}>
      <Part label="Code diff">
        <Loaded query={query} rows={1}>
          {({ text, isClipped }) => (
            <>
              {isClipped && (
                <Problem>Only the first megabyte of this diff is shown. Read the rest on GitHub.</Problem>
              )}
              {text && (
                <Suspense fallback={<Skeleton rows={1} />}>
                  <DiffView diff={text} />
                </Suspense>
              )}
              {!text && !isClipped && <p className="text-soft">No file changes.</p>}
            </>
          )}
        </Loaded>
      </Part>
    </div>
  );
}
