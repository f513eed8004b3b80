"use client";
import type { EntryView, PullView, StepView } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { WithMarks } from "@/proof/marks";
import { Proof } from "@/proof/proof";
import { CodeDiff } from "@/steps/code-diff";
import { idOf, placeOf, written } from "@/steps/line-comments";
import { Outcomes } from "@/steps/outcomes";
import { Plan } from "@/steps/plan";
import { CommentedItem, useLineComments } from "@/steps/use-line-comments";
import { percent, visible } from "@/text/format";
import { Markdown } from "@/text/markdown";
import { Button } from "@/ui/button";
import { Fold } from "@/ui/fold";
import { Part } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { PullEvidence } from "./pull-evidence";

/** What to read before approving a plan, the weightiest first. The diff is last, so that its loading moves nothing. */
export function Approval({ entry, step }: { entry: EntryView; step: StepView }): ReactNode {
  const { item, claim, sentBack, proof, isSentBack, stream } = entry;
  const query = useQuery(trpc.steps.pull.queryOptions({ id: step.id }, IMMUTABLE));
  const reasons = step.reasons.filter(({ message }) => !step.remarks.includes(message));
  return (
    <>
      {claim && step.hasCode && (
        <Part label="The agent’s summary: its claim, which nothing has checked">
          <div tabIndex={0} className="max-h-56 overflow-y-auto border-l-2 border-edge pl-3">
            <Markdown>{claim}</Markdown>
          </div>
        </Part>
      )}
      {sentBack && step.hasCode && (
        <Part label={`Why ${sentBack.by} last sent it back`}>
          <p
            tabIndex={0}
            className="max-h-40 overflow-y-auto border-l-2 border-edge pl-3 text-[13px] whitespace-pre-wrap"
          >
            {sentBack.reason}
          </p>
        </Part>
      )}
      {proof && <Proof proof={proof} place="card" />}
      <Loaded query={query} rows={2}>
        {(pull) => (
          <>
            <Unanswered remarks={step.remarks} threads={pull?.openThreads ?? []} />
            <Plan step={{ ...step, reasons }} />
            {item && <PullEvidence pull={pull} item={item} />}
            <Fold summary={`Prediction, with ${percent(step.confidence)} confidence`}>
              <div className="pt-1">
                <Outcomes outcomes={step.outcomes} />
              </div>
            </Fold>
            {step.hasCode && (
              <WithMarks step={step.id} proof={proof}>
                <CommentedItem value={isSentBack && !entry.barred?.verbs.includes("reject") ? stream : null}>
                  <CodeDiff step={step.id} item={stream} />
                </CommentedItem>
              </WithMarks>
            )}
            {isSentBack && <OwnComments item={stream} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function Unanswered({
  remarks,
  threads,
}: {
  remarks: string[];
  threads: PullView["openThreads"];
}): ReactNode {
  const count = remarks.length + threads.length;
  if (count === 0) return null;
  return (
    <Part label="Unanswered comments and open threads">
      <ul className="space-y-2 rounded-md border border-warn/30 bg-warn/6 p-3 text-[13px]">
        {remarks.map((remark, index) => (
          <li key={index}>
            <Markdown>{remark}</Markdown>
          </li>
        ))}
        {threads.map(({ path, line, by, text }, index) => (
          <li key={index}>
            <p className="text-xs text-soft">
              {by}, on <bdi className="font-mono">{visible(line === null ? path : `${path}:${line}`)}</bdi>
            </p>
            <Markdown>{text}</Markdown>
          </li>
        ))}
      </ul>
    </Part>
  );
}

/** All of them, since one in a closed file, or on a line that has since changed, is sent too. */
function OwnComments({ item }: { item: string }): ReactNode {
  const { comments, remove } = useLineComments(item);
  const listed = written(comments);
  if (listed.length === 0) return null;
  return (
    <Part label="Your comments on lines, which go to the agent with a rejection">
      <ul className="divide-y rounded-md border text-[13px]">
        {listed.map((comment) => (
          <li key={idOf(comment)} className="flex items-start gap-2 py-1.5 pr-1 pl-3">
            <p className="min-w-0 flex-1 whitespace-pre-wrap">
              <bdi className="block truncate font-mono text-xs text-soft">
                {visible(`${placeOf(comment)}: ${comment.code.trim()}`)}
              </bdi>
              {comment.text}
            </p>
            <Button
              look="quiet"
              onClick={({ detail, currentTarget }) => {
                if (detail > 1) return;
                currentTarget.closest<HTMLElement>("[data-evidence]")?.focus({ preventScroll: true });
                remove(comment);
              }}
            >
              Delete
            </Button>
          </li>
        ))}
      </ul>
    </Part>
  );
}
