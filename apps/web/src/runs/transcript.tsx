"use client";
import type { Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { memo, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { FOLLOWS_TRANSCRIPTS } from "@/live/refresh";
import { client, queryClient } from "@/live/trpc";
import { Markdown } from "@/text/markdown";
import { TimeOfDay } from "@/text/time";
import { Told, withoutLogMarkers } from "@/text/told";
import { Button } from "@/ui/button";
import { Loaded } from "@/ui/states";

type Line = Outputs["agents"]["transcript"][number];

const SHOWN_LINES = 300;

const LOOKS: Record<Line["kind"], string> = {
  message: "font-sans text-[13px] [&_p]:whitespace-pre-line",
  toolCall: "text-ink",
  toolResult: "text-soft",
  output: "text-soft",
  notice: "text-warn",
  error: "text-bad",
};

const keyOf = (run: string): string[] => ["transcript", run];

/** Fetches only the lines after those that it has. */
async function readOn(run: string): Promise<Line[]> {
  const known = queryClient.getQueryData<Line[]>(keyOf(run)) ?? [];
  const added = await client.agents.transcript.query({ run, afterLine: known.at(-1)?.line ?? 0 });
  return added.length > 0 ? [...known, ...added] : known;
}

export function Transcript({ run, isRunning }: { run: string; isRunning: boolean }): ReactNode {
  const query = useQuery({
    queryKey: keyOf(run),
    queryFn: () => readOn(run),
    structuralSharing: false,
    ...FOLLOWS_TRANSCRIPTS,
  });
  const nothing = isRunning ? "Nothing yet." : "No transcript: the run printed nothing, or it has expired.";
  return (
    <Loaded query={query} rows={1}>
      {(lines) =>
        lines.length > 0 ? (
          <Log lines={lines} />
        ) : (
          <p className="rounded-md border bg-well px-3 py-2 text-xs text-soft">{nothing}</p>
        )
      }
    </Loaded>
  );
}

/** Follows the end, unless the reader has scrolled away from it. */
function Log({ lines }: { lines: Line[] }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const [limit, setLimit] = useState(SHOWN_LINES);
  useLayoutEffect(() => {
    if (isAtEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [lines]);
  return (
    <div
      ref={box}
      role="log"
      aria-label="Transcript"
      aria-live="off"
      tabIndex={0}
      className="max-h-72 overflow-y-auto rounded-md border bg-well px-3 py-2 font-mono text-xs leading-5"
      onScroll={({ currentTarget: log }) => {
        isAtEnd.current = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
      }}
    >
      {lines.length > limit && (
        <Button look="quiet" className="font-sans" onClick={() => setLimit(limit * 4)}>
          Show earlier lines
        </Button>
      )}
      {lines.slice(-limit).map((line) => (
        <LogLine key={line.line} {...line} />
      ))}
    </div>
  );
}

const LogLine = memo(function LogLine({ at, kind, label, text }: Line) {
  return (
    <div className="flex gap-3">
      <span className="text-soft select-none max-sm:hidden">
        <TimeOfDay at={at} />
      </span>
      <div className={clsx("min-w-0", kind !== "message" && "whitespace-pre-wrap", LOOKS[kind])}>
        {label && kind !== "toolResult" && <span className="text-accent">{label} </span>}
        <LineText kind={kind} text={text} />
      </div>
    </div>
  );
});

/** What a program was given or printed keeps its backticks, which may be a shell's. */
function LineText({ kind, text }: Pick<Line, "kind" | "text">): ReactNode {
  switch (kind) {
    case "message":
      return <Markdown>{text}</Markdown>;
    case "notice":
    case "error":
      return <Told>{text}</Told>;
    case "toolCall":
      return text;
    case "toolResult":
    case "output":
      return withoutLogMarkers(text);
  }
}
