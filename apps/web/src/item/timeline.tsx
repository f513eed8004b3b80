"use client";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { PAGED, trpc } from "@/live/trpc";
import { Run } from "@/runs/run";
import { Receipt } from "@/steps/receipt";
import { StepRow } from "@/steps/step-row";
import { OutLink } from "@/ui/button";
import { Empty } from "@/ui/empty";
import { Part, Rows } from "@/ui/layout";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";

/** The item's steps, newest first. The one that the URL names starts open. */
export function Timeline({ item, workflowUrl }: { item: string; workflowUrl: string | null }): ReactNode {
  const query = useInfiniteQuery(trpc.steps.list.infiniteQueryOptions({ item }, PAGED));
  const { data: runs = [] } = useQuery(trpc.items.runs.queryOptions({ id: item }));
  const [linked] = useUrlParam("step");
  const steps = query.data?.pages.flatMap(({ rows }) => rows) ?? [];
  const hasLinked = steps.some(({ id }) => id === linked);
  useEffect(() => {
    if (hasLinked) document.getElementById(linked)?.scrollIntoView({ block: "center" });
  }, [hasLinked, linked]);

  return (
    <>
      <Loaded query={query}>
        {() =>
          steps.length === 0 ? (
            <Empty icon={ListChecks} title="No steps yet">
              Each step appears here as soon as it is planned.
            </Empty>
          ) : (
            <Rows>
              {steps.map((step) => {
                const own = runs.filter((run) => run.step === step.id);
                return (
                  <li key={step.id} id={step.id}>
                    <StepRow step={step} startsOpen={step.id === linked}>
                      <Receipt
                        id={step.id}
                        runs={
                          own.length > 0 && (
                            <Part label="Runs">
                              {own.map((run) => (
                                <Run key={run.id} run={run} />
                              ))}
                            </Part>
                          )
                        }
                        links={workflowUrl && <OutLink href={workflowUrl}>Workflow</OutLink>}
                      />
                    </StepRow>
                  </li>
                );
              })}
            </Rows>
          )
        }
      </Loaded>
      <More query={query} />
    </>
  );
}
