import type { ProposalView } from "@checkweigh/api";
import type { ReactNode } from "react";
import { Proposal } from "@/proposal/proposal";
import { counted, words } from "@/text/format";
import { Badge } from "@/ui/badge";
import { Facts } from "@/ui/layout";

const RULES: Record<ProposalView["rule"], string> = {
  anyRejects: "Every reviewer must approve",
  allReject: "One reviewer’s approval is enough",
  majority: "A majority of reviewers must approve",
};

/** While it waits for a decision, its card shows the text. */
export function ProposalTab({
  proposal,
  isOnCard,
}: {
  proposal: ProposalView;
  isOnCard: boolean;
}): ReactNode {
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
      {!isOnCard && <Proposal proposal={proposal} />}
    </>
  );
}
