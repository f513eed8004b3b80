import type { StepResult } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { words } from "@/text/format";
import { Badge, Pulse, type Tone } from "@/ui/badge";

export const STEP_STATUSES: Record<StepResult, { tone: Tone; meaning: string }> = {
  awaiting: { tone: "warn", meaning: "Waits for a person’s approval." },
  approved: { tone: "accent", meaning: "Approved, and about to run." },
  executing: { tone: "accent", meaning: "Its commands are running." },
  verifying: { tone: "accent", meaning: "Reading the result afresh, to compare it with the prediction." },
  verified: { tone: "good", meaning: "Everything ended up as predicted." },
  overtaken: {
    tone: "good",
    meaning: "It differs from the prediction only where a person changed something afterwards.",
  },
  runFailed: {
    tone: "bad",
    meaning: "An agent’s run failed. The prediction allowed for that, so nothing is held.",
  },
  testsFailed: { tone: "bad", meaning: "The agent’s run ended, and the tests failed on its work." },
  runStopped: { tone: "plain", meaning: "An agent’s run was ended before it had finished." },
  mended: {
    tone: "warn",
    meaning: "It diverged, and was right when verified again. Nothing shows that its own writes made it so.",
  },
  unverified: {
    tone: "warn",
    meaning: "It differs from the prediction, but only in fields that do not hold an item.",
  },
  diverged: { tone: "bad", meaning: "Something did not end up as predicted." },
  failed: { tone: "bad", meaning: "A command could not be carried out." },
  superseded: { tone: "plain", meaning: "Its inputs changed before it ran." },
  rejected: { tone: "plain", meaning: "A person rejected it." },
  shadow: { tone: "plain", meaning: "Recorded in shadow mode. Nothing was written." },
};

export function StatusBadge({ status }: { status: StepResult }): ReactNode {
  const { tone, meaning } = STEP_STATUSES[status];
  return (
    <Badge tone={tone} title={meaning}>
      {tone === "accent" && <Pulse />}
      {words(status)}
    </Badge>
  );
}
