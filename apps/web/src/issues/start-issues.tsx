"use client";
import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { messageOf, trpc } from "@/live/trpc";
import { counted } from "@/text/format";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Empty } from "@/ui/empty";
import { Fold } from "@/ui/fold";
import { Problem } from "@/ui/problem";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toasts";
import { useSelection } from "@/ui/use-selection";
import type { RepoDialogProps } from "./file-issue";
import { RepoSelect } from "./repo-select";

export function StartIssues({ repos, first, onClose }: RepoDialogProps): ReactNode {
  const [repo, setRepo] = useState(first);
  return (
    <FormDialog title={`Start issues in ${repo}`} onClose={onClose}>
      <RepoSelect repos={repos} chosen={repo} onChoose={setRepo} />
      <Startable key={repo} repo={repo} onClose={onClose} />
    </FormDialog>
  );
}

function Startable({ repo, onClose }: { repo: string; onClose(): void }): ReactNode {
  const query = useQuery(trpc.backlog.startable.queryOptions({ repo }, { ...FOLLOWS_NOTHING, gcTime: 0 }));
  const { chosen, isAll, toggle, toggleAll } = useSelection(query.data?.map(({ number }) => number) ?? []);
  const start = useMutation(
    trpc.backlog.start.mutationOptions({
      onSuccess(results) {
        const refusals = results.flatMap(({ number, refusal }) => (refusal ? `#${number}: ${refusal}` : []));
        if (refusals.length < results.length)
          toast("done", `Started ${counted(results.length - refusals.length, "issue")}`);
        if (refusals.length > 0) toast("refused", refusals.join(" "));
        onClose();
      },
    }),
  );
  return (
    <Loaded query={query}>
      {(issues) =>
        issues.length === 0 ? (
          <Empty icon={CircleCheck} title="Nothing to start">
            Each of the 50 newest issues is started, closed or for people only.
          </Empty>
        ) : (
          <>
            <p className="text-[13px] text-soft">
              Open issues among the 50 newest. Starting one hands its text to an agent, so read it first.
            </p>
            <ul className="max-h-[45dvh] divide-y overflow-y-auto rounded-md border">
              {issues.map(({ number, title, body, labels }) => (
                <li key={number} className="flex gap-2 pl-3">
                  <input
                    type="checkbox"
                    aria-label={`Select #${number}`}
                    checked={chosen.includes(number)}
                    onChange={() => toggle(number)}
                    className="tick mt-3"
                  />
                  <Fold
                    className="min-w-0 flex-1"
                    summaryClassName="px-1 py-2.5 pr-3"
                    summary={
                      <>
                        <span className="min-w-0 flex-1 font-medium">{title}</span>
                        <span className="max-w-40 truncate text-xs text-soft">
                          {[`#${number}`, ...labels].join(" · ")}
                        </span>
                      </>
                    }
                  >
                    <p className="pr-3 pb-3 pl-6.5 text-[13px] whitespace-pre-wrap text-soft">
                      {body || "No description."}
                    </p>
                  </Fold>
                </li>
              ))}
            </ul>
            {start.error && <Problem>{messageOf(start.error)}</Problem>}
            <div className="flex items-center justify-between gap-3 pl-3.25">
              <label className="flex items-center gap-3 text-[13px]">
                <input type="checkbox" checked={isAll} onChange={toggleAll} className="tick" />
                Select all
              </label>
              <Button
                look="primary"
                disabled={start.isPending || chosen.length === 0}
                onClick={() => start.mutate({ repo, numbers: chosen.toReversed() })}
              >
                Start {chosen.length > 0 && chosen.length} selected
              </Button>
            </div>
          </>
        )
      }
    </Loaded>
  );
}
