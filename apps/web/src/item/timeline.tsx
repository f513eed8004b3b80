"use client";
import type { ItemSummary, ListedStep, RunView } from "@checkweigh/api";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { IMMUTABLE, PAGED, trpc } from "@/live/trpc";
import { ItemProof } from "@/proof/item-proof";
import { Run } from "@/runs/run";
import { Receipt } from "@/steps/receipt";
import { StepRow } from "@/steps/step-row";
import { useLinkedStep } from "@/steps/use-linked-step";
import { Told } from "@/text/told";
import { Empty } from "@/ui/empty";
import { Part, Rows } from "@/ui/layout";
import { Failure, Loaded, More } from "@/ui/states";
import { DecisionRow } from "./decision-row";
import { storyOf, timeOf } from "./story";

/** The item's steps and what people decided, newest first. */
export function Timeline({ item: { id, updatedAt } }: { item: ItemSummary }): ReactNode {
  const query = useInfiniteQuery(trpc.steps.list.infiniteQueryOptions({ item: id }, PAGED));
  const runs = useQuery(trpc.items.runs.queryOptions({ id }));
  const decisions = useQuery(
    trpc.items.decisions.queryOptions(
      { id, asOf: updatedAt },
      { ...IMMUTABLE, placeholderData: keepPreviousData },
    ),
  );
  const steps = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  const { linked, isShown } = useLinkedStep(decisions.data ? steps : []);
  const { hasNextPage, isFetching, isError, fetchNextPage } = query;
  const seeksLinked =
    linked !== null && decisions.isSuccess && !isShown && hasNextPage && !isFetching && !isError;
  useEffect(() => {
    if (seeksLinked) void fetchNextPage();
  }, [seeksLinked, fetchNextPage, steps.length]);

  const story = storyOf(steps, decisions.data ?? [], hasNextPage);
  return (
    <>
      <Loaded query={query}>
        {() =>
          story.length === 0 ? (
            <Empty icon={ListChecks} title="No steps yet">
              Each step appears here as soon as it is planned.
            </Empty>
          ) : (
            <Rows>
              {story.map((moment) =>
                "step" in moment ? (
                  <Step
                    key={moment.step.id}
                    step={moment.step}
                    runs={runs.data?.filter((run) => run.step === moment.step.id) ?? []}
                  />
                ) : (
                  <DecisionRow key={moment.decision.version} decision={moment.decision} />
                ),
              )}
            </Rows>
          )
        }
      </Loaded>
      <Failure query={decisions} />
      <Failure query={runs} />
      <More query={query} />
      <ItemProof item={id} />
    </>
  );
}

function Step({ step, runs }: { step: ListedStep; runs: RunView[] }): ReactNode {
  const troubles = runs.flatMap(({ failure, tests }) =>
    failure ? [failure] : tests.flatMap(({ command, passed }) => (passed ? [] : `Failed: ${command}`)),
  );
  return (
    <li id={step.id} className="scroll-mt-16">
      <StepRow
        step={step}
        at={timeOf(step)}
        detail={troubles.length > 0 && <Told isOneLine>{troubles.join(" · ")}</Told>}
      >
        <Receipt
          id={step.id}
          runs={
            runs.length > 0 && (
              <Part label="Runs">
                {runs.map((run) => (
                  <Run key={run.id} run={run} />
                ))}
              </Part>
            )
          }
        />
      </StepRow>
    </li>
  );
}
