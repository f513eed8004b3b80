import type { DecisionView } from "@checkweigh/api";
import { UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Markdown } from "@/text/markdown";
import { When } from "@/text/time";
import { Told } from "@/text/told";

export function DecisionRow({
  decision: { by, did, text, details, at },
}: {
  decision: DecisionView;
}): ReactNode {
  return (
    <li className="flex gap-2 bg-page/60 px-3 py-2.5">
      <UserRound className="mt-1 size-3.5 shrink-0 text-soft" />
      <div className="min-w-0 flex-1 space-y-1.5">
        <p>
          <strong className="font-medium">{by}</strong> <Told isOneLine>{did}</Told>
        </p>
        {text && (
          <blockquote className="border-l-2 border-edge pl-3 text-[13px] [&_p]:whitespace-pre-line">
            <Markdown>{text}</Markdown>
          </blockquote>
        )}
        {details.map((detail, index) => (
          <p key={index} className="text-[13px] text-soft">
            {detail}
          </p>
        ))}
      </div>
      <span className="mt-0.5 shrink-0 text-xs text-soft">
        <When at={at} />
      </span>
    </li>
  );
}
