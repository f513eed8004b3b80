import type { Risk } from "@checkweigh/domain";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { words } from "@/text/format";

const TONES = {
  plain: "bg-ink/6 text-soft",
  accent: "bg-accent/10 text-accent",
  good: "bg-good/10 text-good",
  warn: "bg-warn/10 text-warn",
  hot: "bg-hot/10 text-hot",
  bad: "bg-bad/10 text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "plain",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 font-sans text-xs font-medium whitespace-nowrap",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

export const RISK_LOOKS: Record<Risk, { tone: Tone; meaning: string }> = {
  safe: { tone: "plain", meaning: "Safe: runs by itself" },
  low: { tone: "accent", meaning: "Low risk: runs, and notifies" },
  medium: { tone: "warn", meaning: "Medium risk: an operator confirms" },
  high: { tone: "hot", meaning: "High risk: an approver approves" },
  critical: { tone: "bad", meaning: "Critical risk: only an admin may approve, with a reason" },
};

export function RiskBadge({ risk }: { risk: Risk }): ReactNode {
  return (
    <Badge tone={RISK_LOOKS[risk].tone} title={RISK_LOOKS[risk].meaning}>
      {words(risk)}
    </Badge>
  );
}

export function Pulse(): ReactNode {
  return <span className="inline-block size-1.5 shrink-0 animate-pulse rounded-full bg-current" />;
}
