import type { FieldView } from "@checkweigh/api";
import { clsx } from "clsx";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { ForgeName } from "@/shell/forge";
import { Badge } from "@/ui/badge";

const WEIGHTS = {
  nonCritical: "Non-critical",
  lowConfidence: "Low confidence",
  person: "Changed by a person",
};

const ROW = "grid gap-x-4 gap-y-0.5 px-3 py-1.5 sm:grid-cols-3";
const LABELLED = "before:font-sans before:text-soft max-sm:pl-5 max-sm:before:content-[attr(data-label)]";

/** Predicted against actual. On a phone each row is stacked. */
export function FieldTable({ fields }: { fields: FieldView[] }): ReactNode {
  if (fields.length === 0)
    return (
      <p className="text-[13px] text-soft">
        It predicts no change on <ForgeName />.
      </p>
    );
  return (
    <div
      role="table"
      aria-label="Predicted against actual"
      className="overflow-hidden rounded-md border bg-card text-xs"
    >
      <div role="row" className={clsx(ROW, "bg-well font-medium text-soft max-sm:sr-only")}>
        {["Field", "Predicted", "Actual"].map((name) => (
          <span key={name} role="columnheader">
            {name}
          </span>
        ))}
      </div>
      {fields.map(({ path, predicted, actual, differs, weight }, index) => (
        <div
          key={index}
          role="row"
          className={clsx(
            ROW,
            "font-mono leading-5 wrap-anywhere max-sm:not-last:border-b sm:border-t",
            differs && "bg-bad/6",
          )}
        >
          <span role="rowheader" className="flex gap-1.5">
            {differs && <X role="img" aria-label="Differs" className="mt-0.75 size-3.5 shrink-0 text-bad" />}
            {!differs && actual !== null && (
              <Check role="img" aria-label="As predicted" className="mt-0.75 size-3.5 shrink-0 text-good" />
            )}
            {path}
          </span>
          <span role="cell" data-label="Predicted: " className={LABELLED}>
            {predicted}
          </span>
          <span
            role="cell"
            data-label="Actual: "
            className={clsx(LABELLED, differs ? "text-bad" : "text-soft")}
          >
            {actual ?? "not read"} {weight && weight !== "critical" && <Badge>{WEIGHTS[weight]}</Badge>}
          </span>
        </div>
      ))}
    </div>
  );
}
