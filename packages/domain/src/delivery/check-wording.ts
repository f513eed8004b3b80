import { namesOf, type Tally } from "./check-tally";

/** Every check that stands between this head and a pass. */
export function describeShortfall({ missing, reported }: Tally): string {
  return sentences(
    ["Failed", namesOf(reported.failed)],
    ["Cancelled", namesOf(reported.cancelled)],
    ["Still running", namesOf(reported.pending)],
    ["Required checks have not reported", missing.required],
    ["Expected checks have not reported", missing.usual],
    [
      "Skipped while this was a draft, and not run since",
      missing.skippedOnDraft.filter((name) => !missing.required.includes(name)),
    ],
    ["Queued, and never started", namesOf(reported.queued)],
  );
}

export function describePass(tally: Tally, base: string): string {
  const { reported, expected, onlyOnBase } = tally;
  const passed = namesOf(reported.passed);
  const isWhole = expected.every((name) => passed.includes(name));
  return [
    sentences([isWhole ? "Checks passed" : "Passed", passed]),
    describeUndecided(tally),
    sentences([`Seen only on ${base}, and not reported here`, onlyOnBase]),
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeUndecided({ reported, ignored }: Tally): string {
  return sentences(
    ["Skipped", namesOf(reported.skipped)],
    ["Neutral", namesOf(reported.neutral)],
    ["Ignored by the policy", ignored],
  );
}

function sentences(...parts: [lead: string, names: string[]][]): string {
  return parts.flatMap(([lead, names]) => (names.length > 0 ? `${lead}: ${list(names)}.` : [])).join(" ");
}

export function list(names: string[]): string {
  return [...new Set(names)].join(", ");
}
