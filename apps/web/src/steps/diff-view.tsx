"use client";
import { useMemo, type ReactNode } from "react";
import { Decoration, Diff, Hunk, type HunkData } from "react-diff-view";
import { Fold } from "@/ui/fold";
import { diffFiles } from "./diff-files";
import { tokensOf } from "./syntax";

/** Files start open until this many lines are shown. */
const OPEN_LINES = 300;

const lineCount = (hunks: HunkData[]): number => hunks.reduce((sum, hunk) => sum + hunk.changes.length, 0);

export function DiffView({ diff }: { diff: string }): ReactNode {
  const files = useMemo(() => diffFiles(diff), [diff]);
  let shown = 0;
  return (
    <div className="divide-y overflow-hidden rounded-md border bg-card">
      {files.map(({ path, notes, hunks, added, removed }, index) => {
        const startsOpen = hunks.length > 0 && shown + lineCount(hunks) <= OPEN_LINES;
        if (startsOpen) shown += lineCount(hunks);
        return (
          <Fold
            key={index}
            startsOpen={startsOpen}
            summaryClassName="bg-well px-3 py-1.5 font-mono text-xs"
            summary={
              <>
                <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 leading-5 wrap-anywhere">
                  {path}
                  {notes.map((note) => (
                    <span key={note} className="font-sans text-soft">
                      {note}
                    </span>
                  ))}
                </span>
                <span className="text-good">+{added}</span>
                <span className="text-bad">−{removed}</span>
              </>
            }
          >
            {hunks.length > 0 ? (
              <Hunks path={path} hunks={hunks} />
            ) : (
              <p className="px-3 py-2 text-xs text-soft">No lines to show.</p>
            )}
          </Fold>
        );
      })}
    </div>
  );
}

function Hunks({ path, hunks }: { path: string; hunks: HunkData[] }): ReactNode {
  const tokens = useMemo(() => tokensOf(path, hunks), [path, hunks]);
  return (
    <Diff viewType="unified" diffType="modify" hunks={hunks} tokens={tokens}>
      {() =>
        hunks.flatMap((hunk) => [
          <Decoration key={`head ${hunk.content}`}>{hunk.content}</Decoration>,
          <Hunk key={hunk.content} hunk={hunk} />,
        ])
      }
    </Diff>
  );
}
