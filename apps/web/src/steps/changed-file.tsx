"use client";
import type { DiffPage, FileView } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { use, useState, type ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { Marks } from "@/proof/marks";
import { counted, visible } from "@/text/format";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Fold } from "@/ui/fold";
import { Loaded } from "@/ui/states";
import type { DiffView } from "./diff-view";

interface Props {
  step: string;
  file: FileView & { isGenerated: boolean };
  /** An earlier step, from whose version of the file the diff starts. */
  since?: string;
  /** Its whole diff, if that came with the list. */
  given?: DiffPage;
  View: typeof DiffView;
}

export function ChangedFile({
  step,
  file,
  since,
  given,
  View,
  isFresh,
  startsOpen,
}: Props & { isFresh: boolean; startsOpen: boolean }): ReactNode {
  const { path, previousPath, status, notes, isBinary } = file;
  const about = [previousPath === null ? status : `renamed from ${visible(previousPath)}`, ...notes];
  const findings = use(Marks).filter((mark) => mark.path === path).length;
  return (
    <Fold
      startsOpen={startsOpen}
      className="changed-file border-b"
      summaryClassName="sticky top-0 z-1 bg-well px-3 py-1.5 font-mono text-xs"
      summary={
        <>
          <span className="min-w-0 flex-1 leading-5 whitespace-pre-wrap wrap-anywhere">
            <bdi className="mr-1">{visible(path)}</bdi>{" "}
            <span className="font-sans text-soft">{about.join(", ")}</span>
          </span>{" "}
          {file.isGenerated && <Badge>Generated</Badge>}
          {findings > 0 && <Badge tone="warn">{counted(findings, "finding")}</Badge>}
          {isFresh && (
            <Badge tone="accent" title="Changed since you last looked">
              New
            </Badge>
          )}
          {!isBinary && !since && <Counts {...file} />}
        </>
      }
    >
      {given ? (
        <View path={path} text={given.text} />
      ) : isBinary ? (
        <p className="px-3 py-2 text-xs text-soft">
          A binary file has no lines to show. <Download step={step} file={file} />
        </p>
      ) : (
        <Pages step={step} file={file} since={since} View={View} />
      )}
    </Fold>
  );
}

export function Counts({ additions, deletions }: Pick<FileView, "additions" | "deletions">): ReactNode {
  return (
    <>
      <span className="text-good">+{additions.toLocaleString("en-US")}</span>{" "}
      <span className="text-bad">−{deletions.toLocaleString("en-US")}</span>
    </>
  );
}

function Pages({ step, file, since, View }: Props): ReactNode {
  const [page, setPage] = useState(1);
  const query = useQuery(
    trpc.steps.fileDiff.queryOptions({ id: step, file: file.number, page, since }, IMMUTABLE),
  );
  // Kept while another page loads, so that the buttons stay where they are.
  const [pages, setPages] = useState(1);
  if (query.data && query.data.pages !== pages) setPages(query.data.pages);
  const turns = { First: 1, Previous: page - 1, Next: page + 1, Last: pages };
  return (
    <>
      {pages > 1 && (
        <div className="flex flex-wrap items-center gap-1 border-b px-3 py-1.5 text-xs">
          <p role="status" className="flex-1 basis-72 text-warn">
            Too large to show whole: this is part {page} of {pages}. <Download step={step} file={file} />
          </p>
          <div className="flex gap-1">
            {Object.entries(turns).map(([name, to]) => (
              <Button
                key={name}
                repeats
                disabled={to === page || to < 1 || to > pages}
                onClick={() => setPage(to)}
              >
                {name}
              </Button>
            ))}
          </div>
        </div>
      )}
      <Loaded query={query} rows={1}>
        {({ text, endsMidLine }) => (
          <>
            {text ? (
              <View path={file.path} text={text} />
            ) : (
              <p className="px-3 py-2 text-xs text-soft">No lines change.</p>
            )}
            {page < pages && (
              <p className="px-3 py-2 text-xs text-warn">
                {endsMidLine ? "This line" : "This file"} goes on in part {page + 1}.
              </p>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Download({ step, file: { number, path } }: Pick<Props, "step" | "file">): ReactNode {
  return (
    <a
      href={`/api/v1/steps/${encodeURIComponent(step)}/files/${number}/diff`}
      download={`${path.split("/").at(-1)}.diff`}
      className="font-medium whitespace-nowrap underline"
    >
      Download its diff
    </a>
  );
}
