import type { Veto } from "../item/plan/veto";
import type { Policy } from "../rules/policy/policy";
import { hasName } from "../words/text/names";

interface Labelled {
  number: number;
  labels: string[];
}

/** A veto for each of these issues and pull requests whose label holds its merge. The human-only label does that too. */
export function holdsAmong({ labels }: Policy, ...subjects: (Labelled | null)[]): Veto[] {
  return subjects.flatMap((subject): Veto[] => {
    const label = [labels.hold, labels.humanOnly].find((name) => hasName(subject?.labels, name));
    if (!subject || !label) return [];
    return [
      { cause: "label", summary: `#${subject.number} has the label ${label}. Remove it to allow the merge.` },
    ];
  });
}
