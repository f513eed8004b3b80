"use client";
import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { memo, useState, type ReactNode } from "react";
import { counted } from "@/text/format";
import { Button } from "@/ui/button";
import { Loaded } from "@/ui/states";
import { useIsNear } from "@/ui/use-is-near";
import { ChangedFile, Counts } from "./changed-file";
import { diffQuery, type LoadedDiff } from "./diff-loading";

/** A browser stalls on many more rows than this at once. */
const BATCH = 10_000;

/** In a card it has its height before it has loaded, so that loading moves nothing. */
export function CodeDiff({ step, place }: { step: string; place: "card" | "receipt" }): ReactNode {
  // A long inbox would otherwise take all of the browser's connections, and hold up an answer.
  const [isNear, ref] = useIsNear();
  const query = useQuery({ ...diffQuery(step), enabled: isNear });
  const totals = query.data?.totals;
  return (
    <div ref={ref} role="group" aria-label="Code diff" className="space-y-1.5">
      <p className="flex gap-2 text-xs font-medium whitespace-nowrap text-soft">
        <span className="flex-1">Code diff</span>{" "}
        {totals && (
          <>
            <span className="text-ink">{counted(totals.files, "file")} changed</span> <Counts {...totals} />
          </>
        )}
      </p>
      <div
        tabIndex={0}
        className={clsx(
          "relative overflow-y-auto rounded-md border bg-card *:rounded-none *:border-0",
          place === "card" ? "h-80 min-h-40 resize-y" : "max-h-[80dvh]",
        )}
      >
        <Loaded query={query}>{(diff) => <Files step={step} diff={diff} />}</Loaded>
      </div>
    </div>
  );
}

const Files = memo(function Files({ step, diff }: { step: string; diff: LoadedDiff }): ReactNode {
  const { files, conflicts, open, DiffView } = diff;
  const [listed, setListed] = useState(BATCH);
  return (
    <div>
      {conflicts.length > 0 && (
        <p className="border-b px-3 py-2 text-xs text-warn">
          It conflicts with its base in {counted(conflicts.length, "file")}, so these are the branch’s own
          changes.
        </p>
      )}
      {files.length === 0 && <p className="px-3 py-2 text-soft">No file changes.</p>}
      {files.slice(0, listed).map((file) => (
        <ChangedFile key={file.number} step={step} file={file} given={open[file.number]} View={DiffView} />
      ))}
      {files.length > listed && (
        <Button className="m-2" onClick={() => setListed(listed + BATCH)}>
          List more: {counted(files.length - listed, "file")} to go
        </Button>
      )}
    </div>
  );
});
