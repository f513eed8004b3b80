import type { EntryView, ProposalView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { Decide } from "@/inbox/decide";
import { subjectOf } from "@/inbox/entry";
import { Proposal } from "@/proposal/proposal";
import { counted, words } from "@/text/format";
import { Badge } from "@/ui/badge";
import { Facts } from "@/ui/layout";

const RULES: Record<ProposalView["rule"], string> = {
  anyRejects: "Every reviewer must approve",
  allReject: "One reviewer’s approval is enough",
  majority: "A majority of reviewers must approve",
};

export function ProposalTab({ proposal, entry }: { proposal: ProposalView; entry?: EntryView }): ReactNode {
  const { status, decidedBy, rule, roundsLeft } = proposal;
  const isOver = status === "approved" || status === "aborted";
  return (
    <>
      <Facts>
        <Badge tone={status === "approved" ? "good" : isOver ? "plain" : "accent"}>
          {words(status)}
          {isOver && decidedBy && ` by ${decidedBy}`}
        </Badge>
        <span>{RULES[rule]}</span>
        {!isOver && <span>{counted(roundsLeft, "round")} left</span>}
      </Facts>
      <Proposal proposal={proposal} />
      {entry && (
        <div className="card px-4 py-3">
          <Decide key={entry.id} entry={entry} subject={subjectOf(entry)} />
        </div>
      )}
    </>
  );
}
