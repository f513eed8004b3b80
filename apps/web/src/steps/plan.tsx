import type { CommandView, StepView } from "@checkweigh/api";
import { Check, CircleDashed, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { ForgeName } from "@/shell/forge";
import { Told } from "@/text/told";
import { RiskBadge } from "@/ui/badge";
import { Bullets, Part } from "@/ui/layout";
import { Problem } from "@/ui/problem";

const MARKS: Record<CommandView["state"], ReactNode> = {
  planned: <CircleDashed role="img" aria-label="Not run" className="size-4 text-soft" />,
  started: <LoaderCircle role="img" aria-label="Started" className="size-4 text-accent" />,
  done: <Check role="img" aria-label="Done" className="size-4 text-good" />,
  failed: <X role="img" aria-label="Failed" className="size-4 text-bad" />,
  refused: <X role="img" aria-label="Refused" className="size-4 text-bad" />,
};

/** What a step does and why it has its risk. */
export function Plan({ step }: { step: StepView }): ReactNode {
  const hasAside = step.reasons.length > 0 || step.notes.length > 0;
  return (
    <>
      {!step.canRun && <Problem>This plan cannot run, whoever approves it.</Problem>}
      <div className={hasAside ? "grid gap-4 lg:grid-cols-2 lg:gap-8" : undefined}>
        <Part label={step.status === "diverged" ? "Commands, as they were answered" : "Commands"}>
          {step.commands.length === 0 && (
            <p className="text-soft">
              None: it writes nothing to <ForgeName />.
            </p>
          )}
          <ol className="space-y-1">
            {step.commands.map((command, index) => (
              <Command key={index} {...command} />
            ))}
          </ol>
        </Part>
        {hasAside && (
          <div className="min-w-0 space-y-4">
            {step.reasons.length > 0 && (
              <Part label="Reasons for the risk">
                <ul className="space-y-1.5">
                  {step.reasons.map(({ risk, message }, index) => (
                    <li key={index} className="flex gap-2">
                      <RiskBadge risk={risk} />
                      <Told>{message}</Told>
                    </li>
                  ))}
                </ul>
              </Part>
            )}
            {step.notes.length > 0 && (
              <Part label="Notes">
                <Bullets lines={step.notes} />
              </Part>
            )}
          </div>
        )}
      </div>
    </>
  );
}

function Command({ text, risk, state, result }: CommandView): ReactNode {
  return (
    <li className="flex gap-2">
      <span className="mt-0.5">{MARKS[state]}</span>
      <span className="min-w-0">
        <Told>{text}</Told> {risk && <RiskBadge risk={risk} />}
        {result && state === "refused" && (
          <span className="block text-[13px] text-bad">
            <ForgeName /> refused: {result}
          </span>
        )}
        {result && state === "done" && (
          <span title={result} className="font-mono text-xs text-soft">
            {" "}
            → {result.replace(/^([0-9a-f]{7})[0-9a-f]{33,}$/, "$1")}
          </span>
        )}
      </span>
    </li>
  );
}
