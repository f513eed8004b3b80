"use client";
import type { OutcomeView } from "@checkweigh/api";
import { useState, type ReactNode } from "react";
import { Choices } from "@/ui/choices";
import { FieldTable } from "./field-table";

export function Outcomes({ outcomes }: { outcomes: OutcomeView[] }): ReactNode {
  const [picked, setPicked] = useState<number | null>(null);
  const chosen =
    picked ??
    Math.max(
      0,
      outcomes.findIndex(({ isJudged }) => isJudged),
    );
  const options = outcomes.map(({ isJudged, fields }, index) => {
    const standing = fields.some(({ differs }) => differs) ? "closest" : "matched";
    return { value: index, text: `Outcome ${index + 1}${isJudged ? ` (${standing})` : ""}` };
  });
  return (
    <div className="space-y-2">
      {outcomes.length > 1 && (
        <Choices label="Outcome" options={options} chosen={chosen} onChoose={setPicked} />
      )}
      <FieldTable fields={outcomes[chosen]?.fields ?? []} />
    </div>
  );
}
