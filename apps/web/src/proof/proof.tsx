"use client";
import type { ProofView } from "@checkweigh/api";
import type { ProofFinding, ProofVerdict } from "@checkweigh/domain";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { Transcript } from "@/runs/transcript";
import { visible, words } from "@/text/format";
import { Told, withoutLogMarkers } from "@/text/told";
import { Badge, Pulse, type Tone } from "@/ui/badge";
import { Fold } from "@/ui/fold";
import { Part } from "@/ui/layout";

export const PROOF_TONES: Record<ProofVerdict, Tone> = {
  proven: "good",
  unproven: "warn",
  contested: "bad",
  failed: "bad",
};

const WITHOUT_REPORT: Record<ProofView["status"], { badge: string; text: string }> = {
  waiting: { badge: "Queued", text: "Its proof waits for a worker." },
  running: { badge: "Proving", text: "Its tests are being tested." },
  reported: { badge: "No proof", text: "Its proof left no report." },
  broken: { badge: "No proof", text: "Its proof could not be made." },
  calledOff: {
    badge: "No proof",
    text: "It merged, stopped or went back to work before its proof had ended.",
  },
};

/** In a card that is opened before the report, it has one height from the start, so that the report's arrival moves nothing. */
export function Proof({ proof, place }: { proof: ProofView; place: "card" | "page" }): ReactNode {
  const { head, status, run, failure, report } = proof;
  const [isFixed] = useState(place === "card" && report === null);
  return (
    <Part label={`Proof of ${head.slice(0, 7)}, measured by Checkweigh`}>
      <div
        tabIndex={0}
        className={clsx(
          "relative space-y-1.5 overflow-y-auto rounded-md border p-3 text-[13px]",
          place === "card" ? "bg-page/60" : "bg-card",
          isFixed ? "h-32 min-h-20 resize-y sm:h-24" : "max-h-[60dvh]",
        )}
      >
        <p role="status" className="flex items-start gap-2">
          <Badge tone={report ? PROOF_TONES[report.verdict] : "plain"}>
            {status === "running" && <Pulse />}
            {report ? words(report.verdict) : WITHOUT_REPORT[status].badge}
          </Badge>
          <span className="min-w-0 wrap-anywhere">
            <Told>
              {report ? withoutVerdict(report.summary) : `${WITHOUT_REPORT[status].text} ${failure ?? ""}`}
            </Told>
          </span>
        </p>
        {report && report.findings.length > 0 && (
          <ul className="space-y-1">
            {report.findings.map((finding, index) => (
              <Finding key={index} {...finding} />
            ))}
          </ul>
        )}
        {run && (
          <Fold summary="Transcript of the proof">
            <Transcript run={run} isRunning={status === "running"} />
          </Fold>
        )}
      </div>
    </Part>
  );
}

/** The badge has said the summary's first word. */
function withoutVerdict(summary: string[]): string {
  return summary.join(" ").replace(/^\w+: (.)/, (_, letter: string) => letter.toUpperCase());
}

function Finding({ path, line, endLine, message }: ProofFinding): ReactNode {
  const [first = "", ...output] = withoutLogMarkers(message).split("\n");
  return (
    <li className="wrap-anywhere">
      {path !== null && (
        <bdi className="mr-2 font-mono text-xs text-soft">
          {visible(path)}:{line}
          {endLine && `–${endLine}`}
        </bdi>
      )}
      <Told>{first}</Told>
      {output.length > 0 && (
        <Fold summary="Output">
          <pre className="rounded-md border bg-well px-3 py-2 text-xs whitespace-pre-wrap">
            {output.join("\n")}
          </pre>
        </Fold>
      )}
    </li>
  );
}
