"use client";
import type { Outputs } from "@checkweigh/api";
import { skipToken, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { memo, useState, type ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { counted, visible } from "@/text/format";
import { Button } from "@/ui/button";
import { Choices } from "@/ui/choices";
import { Loaded } from "@/ui/states";
import { ChangedFile, Counts } from "./changed-file";
import { diffQuery, type LoadedDiff } from "./diff-loading";
import { useLastLook } from "./use-last-look";

/** A browser stalls on many more rows than this at once. */
const BATCH = 10_000;
/** Each open file is a request. */
const MOST_OPENED = 100;

type Since = Outputs["steps"]["changedSince"] & { step: string };

/** With `item`, it is being reviewed: it takes its full height, and tells what is new since the last look. */
export function CodeDiff({ step, item = null }: { step: string; item?: string | null }): ReactNode {
  const query = useQuery(diffQuery(step));
  const earlier = useLastLook(item, step, query.isSuccess);
  const changes = useQuery(
    trpc.steps.changedSince.queryOptions(earlier ? { id: step, since: earlier } : skipToken, {
      ...IMMUTABLE,
      select: (data): Since => ({ ...data, step: earlier ?? "" }),
    }),
  );
  const [view, setView] = useState("all");
  const [areOpen, setOpen] = useState<boolean | null>(null);
  const totals = query.data?.totals;
  const since = changes.data;
  const isSame = since?.files.length === 0 && since.dropped.length === 0;
  return (
    <div role="group" aria-label="Code diff" className="space-y-1.5">
      <div className="flex h-9 items-center gap-2 text-xs font-medium whitespace-nowrap text-soft sm:h-8">
        <p className="flex-1">
          {totals ? (
            <>
              <span className="mr-1 text-ink">{counted(totals.files, "file")} changed</span>{" "}
              <Counts {...totals} />
            </>
          ) : (
            "Code diff"
          )}
        </p>
        {totals && totals.files > 1 && totals.files <= MOST_OPENED && (
          <Button look="quiet" onClick={() => setOpen(!areOpen)}>
            {areOpen ? "Close all" : "Open all"}
          </Button>
        )}
      </div>
      {earlier && (
        <div className="flex h-7 items-center text-xs text-soft">
          {changes.isError && "What you last looked at can no longer be compared."}
          {isSame && "No file has changed since you last looked."}
          {since && !isSame && (
            <Choices
              label="Files"
              options={[
                { value: "all", text: "All files" },
                {
                  value: "since",
                  text: `Since you last looked (${since.files.length + since.dropped.length})`,
                },
              ]}
              chosen={view}
              onChoose={setView}
            />
          )}
        </div>
      )}
      <div
        tabIndex={item ? undefined : 0}
        className={clsx(
          "relative rounded-md border bg-card *:rounded-none *:border-0",
          item ? "overflow-clip" : "max-h-[80dvh] overflow-y-auto",
        )}
      >
        <Loaded query={query}>
          {(diff) => (
            <Files
              key={`${view} ${areOpen}`}
              {...{ step, diff, since, areOpen }}
              isSinceOnly={view === "since"}
            />
          )}
        </Loaded>
      </div>
    </div>
  );
}

interface FilesProps {
  step: string;
  diff: LoadedDiff;
  since: Since | undefined;
  isSinceOnly: boolean;
  /** Null until the person has opened or closed them all. */
  areOpen: boolean | null;
}

const Files = memo(function Files({ step, diff, since, isSinceOnly, areOpen }: FilesProps): ReactNode {
  const { conflicts, open, DiffView } = diff;
  const [listed, setListed] = useState(BATCH);
  const fresh = new Set(since?.files);
  const files = diff.files
    .filter(({ number }) => !isSinceOnly || fresh.has(number))
    .sort((a, b) => Number(a.isGenerated) - Number(b.isGenerated));
  const startsOpen = (number: number): boolean =>
    areOpen ?? (isSinceOnly ? files.length <= MOST_OPENED : number in open);
  return (
    <div className="-mb-px">
      {conflicts.length > 0 && (
        <p className="border-b px-3 py-2 text-xs text-warn">
          It conflicts with its base in {counted(conflicts.length, "file")}, so these are the branch’s own
          changes.
        </p>
      )}
      {diff.files.length === 0 && <p className="px-3 py-2 text-soft">No file changes.</p>}
      {isSinceOnly && since?.dropped.length !== 0 && (
        <p className="border-b px-3 py-2 text-xs text-soft">
          No longer changed: {since?.dropped.map(visible).join(", ")}
        </p>
      )}
      {files.slice(0, listed).map((file) => (
        <ChangedFile
          key={file.number}
          step={step}
          file={file}
          since={isSinceOnly ? since?.step : undefined}
          isFresh={!isSinceOnly && fresh.has(file.number)}
          startsOpen={!file.isGenerated && startsOpen(file.number)}
          given={isSinceOnly ? undefined : open[file.number]}
          View={DiffView}
        />
      ))}
      {files.length > listed && (
        <Button className="m-2" onClick={() => setListed(listed + BATCH)}>
          List more: {counted(files.length - listed, "file")} to go
        </Button>
      )}
    </div>
  );
});
