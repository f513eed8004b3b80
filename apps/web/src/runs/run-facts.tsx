import type { RunView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { compact, dollars, words } from "@/text/format";
import { Elapsed } from "@/text/time";
import { Badge, Pulse } from "@/ui/badge";
import { Facts } from "@/ui/layout";

const OUTCOMES = {
  changed: <Badge tone="good">Changed files</Badge>,
  unchanged: <Badge>No change</Badge>,
  question: <Badge tone="warn">Asked a question</Badge>,
  failed: <Badge tone="bad">Failed</Badge>,
  running: (
    <Badge tone="accent">
      <Pulse />
      Running
    </Badge>
  ),
};

export function RunFacts({
  run: { role, reviewer, runner, outcome, wasStopped, usage, startedAt, endedAt },
}: {
  run: RunView;
}): ReactNode {
  const isReadOnlyAndDone = outcome === "unchanged" && role !== "implement";
  return (
    <Facts>
      <span className="text-[13px] font-medium text-ink">
        {words(role)}
        {reviewer && ` (${reviewer})`}
      </span>
      {isReadOnlyAndDone ? (
        <Badge tone="good">Done</Badge>
      ) : wasStopped ? (
        <Badge>Stopped</Badge>
      ) : (
        (outcome || !endedAt) && OUTCOMES[outcome ?? "running"]
      )}
      <span>Runner {runner}</span>
      <Elapsed from={startedAt} to={endedAt} />
      {usage && (
        <span>
          {dollars(usage.usd)}
          {usage.estimated && " (estimated)"}
        </span>
      )}
      {usage && usage.tokens > 0 && <span>{compact(usage.tokens)} tokens</span>}
    </Facts>
  );
}
