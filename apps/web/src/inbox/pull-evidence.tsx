import type { ItemSummary, PullView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { ForgeName } from "@/shell/forge";
import { compact, counted, dollars, words } from "@/text/format";
import { Badge, type Tone } from "@/ui/badge";
import { OutLink } from "@/ui/button";
import { Part } from "@/ui/layout";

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

/** Checks and reviews as the planner saw them, and the item's cost so far. */
export function PullEvidence({ pull, item }: { pull: PullView | null; item: ItemSummary }): ReactNode {
  return (
    <div
      tabIndex={0}
      className="grid max-h-56 gap-3 overflow-y-auto rounded-md border bg-page/60 p-3 text-[13px] sm:grid-cols-3"
    >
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

function Reviews({ reviews }: PullView): ReactNode {
  return (
    <Part label={`Reviews, when planned${howMany(reviews)}`}>
      {reviews.length === 0 && (
        <p>
          None on <ForgeName />
        </p>
      )}
      {reviews.map(({ by, state, isOfEarlierCommit, canWrite }) => (
        <Line key={by} state={state}>
          {by}
          {isOfEarlierCommit && <span className="text-warn">of an earlier commit</span>}
          {!canWrite && <span className="text-warn">no write access</span>}
        </Line>
      ))}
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
