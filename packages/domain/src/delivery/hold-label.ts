import type { Veto } from "../item/plan/veto";
import type { Policy } from "../rules/policy/policy";
import { hasName } from "../words/text/names";

/** A veto for each of these issues and pull requests that has the hold label. */
export function holdsAmong(
  policy: Policy,
  ...subjects: ({ number: number; labels: string[] } | null)[]
): Veto[] {
  const { hold } = policy.labels;
  return subjects.flatMap((subject) =>
    subject && hasName(subject.labels, hold)
      ? [
          {
            cause: "label",
            summary: `#${subject.number} has the label ${hold}. Remove it to allow the merge.`,
          },
        ]
      : [],
  );
}
