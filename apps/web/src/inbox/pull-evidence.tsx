"use client";
import type { ItemSummary, PullView } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { compact, counted, dollars, words } from "@/text/format";
import { Badge, type Tone } from "@/ui/badge";
import { OutLink } from "@/ui/button";
import { Part } from "@/ui/layout";
import { Loaded } from "@/ui/states";

const TONES: Record<string, Tone> = {
  passed: "good",
  approved: "good",
  failed: "bad",
  changesRequested: "bad",
  cancelled: "warn",
  pending: "warn",
  queued: "warn",
  requested: "warn",
};

/** Checks and reviews as the planner saw them, and the item's cost so far. Its height is set before they load. */
export function PullEvidence({ step, item }: { step: string; item: ItemSummary }): ReactNode {
  const query = useQuery(trpc.steps.pull.queryOptions({ id: step }, IMMUTABLE));
  const [hasPull] = useState(item.pull !== null);
  return (
    <div
      tabIndex={0}
      className={clsx(
        "relative overflow-y-auto rounded-md border bg-page/60 *:rounded-none *:border-0",
        hasPull ? "h-48 sm:h-24" : "h-18",
      )}
    >
      <Loaded query={query} rows={1}>
        {(pull) => (
          <div className="grid gap-3 p-3 text-[13px] sm:grid-cols-3">
            {pull && <Checks {...pull} />}
            {pull && <Reviews {...pull} />}
            <Part label="Cost so far">
              <p>
                {dollars(item.usd)}
                <span className="text-soft">
                  {" "}
                  · {counted(item.runs, "run")}
                  {item.tokens > 0 && ` · ${compact(item.tokens)} tokens`}
                </span>
              </p>
            </Part>
          </div>
        )}
      </Loaded>
    </div>
  );
}

/** A long list scrolls, so its label says how long it is. */
const howMany = (list: unknown[] | null): string => (list && list.length > 1 ? ` (${list.length})` : "");

function Checks({ checks }: PullView): ReactNode {
  return (
    <Part label={`Checks, when planned${howMany(checks)}`}>
      {!checks?.length && <p>{checks ? "None reported" : "The credential cannot read them"}</p>}
      {checks?.map(({ name, status, url }, index) => (
        <Line key={index} state={status}>
          <span className="min-w-0">{name}</span>
          {url && <OutLink href={url}>Details</OutLink>}
        </Line>
      ))}
    </Part>
  );
}

function Reviews({ reviews, openThreads }: PullView): ReactNode {
  return (
    <Part label={`Reviews, when planned${howMany(reviews)}`}>
      {reviews.length === 0 && <p>None on GitHub</p>}
      {reviews.map(({ by, state, isOfEarlierCommit, canWrite }) => (
        <Line key={by} state={state}>
          {by}
          {isOfEarlierCommit && <span className="text-warn">of an earlier commit</span>}
          {!canWrite && <span className="text-warn">no write access</span>}
        </Line>
      ))}
      {openThreads > 0 && <p className="text-warn">{counted(openThreads, "unresolved thread")}</p>}
    </Part>
  );
}

function Line({ state, children }: { state: string; children: ReactNode }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-2">
      <Badge tone={TONES[state]}>{words(state)}</Badge>
      {children}
    </p>
  );
}
