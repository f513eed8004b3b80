"use client";
import type { RunView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { Markdown } from "@/text/markdown";
import { Told, withoutLogMarkers } from "@/text/told";
import { Badge } from "@/ui/badge";
import { Fold } from "@/ui/fold";
import { Problem } from "@/ui/problem";
import { RunFacts } from "./run-facts";
import { Transcript } from "./transcript";

export function Run({ run }: { run: RunView }): ReactNode {
  const isRunning = run.endedAt === null;
  return (
    <div className="space-y-2 rounded-md border bg-card p-3">
      <RunFacts run={run} />
      {run.failure && (
        <Problem>
          <Told>{run.failure}</Told>
        </Problem>
      )}
      {run.said && <Markdown>{run.said}</Markdown>}
      <div>
        {run.tests.map(({ command, passed, output }, index) => (
          <Fold
            key={index}
            startsOpen={!passed}
            summary={
              <>
                <code className="min-w-0 text-ink">{command}</code>
                <Badge tone={passed ? "good" : "bad"}>{passed ? "Passed" : "Failed"}</Badge>
              </>
            }
          >
            <pre
              tabIndex={0}
              className="max-h-72 overflow-y-auto rounded-md border bg-well px-3 py-2 text-xs whitespace-pre-wrap"
            >
              {withoutLogMarkers(output) || "It printed nothing."}
            </pre>
          </Fold>
        ))}
        <Fold summary="Transcript" startsOpen={isRunning}>
          <Transcript run={run.id} isRunning={isRunning} />
        </Fold>
      </div>
    </div>
  );
}
