import type { StepStatus } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { words } from "@/text/format";
import { Badge, Pulse, type Tone } from "@/ui/badge";

export const STEP_STATUSES: Record<StepStatus, { tone: Tone; meaning: string }> = {
  awaiting: { tone: "warn", meaning: "Waits for a person’s approval." },
  approved: { tone: "accent", meaning: "Approved, and about to run." },
  executing: { tone: "accent", meaning: "Its commands are running." },
  verifying: { tone: "accent", meaning: "Reading GitHub afresh, to compare it with the prediction." },
  verified: { tone: "good", meaning: "GitHub ended up as predicted." },
  overtaken: {
    tone: "good",
    meaning: "It differs from the prediction only where a person changed something afterwards.",
  },
  unverified: {
    tone: "warn",
    meaning: "It differs from the prediction, but only in fields that do not hold an item.",
  },
  diverged: { tone: "bad", meaning: "GitHub did not end up as predicted." },
  failed: { tone: "bad", meaning: "A command could not be carried out." },
  superseded: { tone: "plain", meaning: "Its inputs changed before it ran." },
  rejected: { tone: "plain", meaning: "A person rejected it." },
  shadow: { tone: "plain", meaning: "Recorded in shadow mode. Nothing was written." },
};

export function StatusBadge({ status }: { status: StepStatus }): ReactNode {
  const { tone, meaning } = STEP_STATUSES[status];
  return (
    <Badge tone={tone} title={meaning}>
      {tone === "accent" && <Pulse />}
      {words(status)}
    </Badge>
  );
}
