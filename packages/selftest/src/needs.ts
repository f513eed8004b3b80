import { FEATURE_NAMES, type Feature, type Features } from "@checkweigh/domain";
import type { Scratch } from "./scratch";

/** What a case may need besides one account, each with the member of a `Scratch` that provides it. */
const MEANS = {
  people: ["comment", "a second person"],
  reviews: ["requestChanges", "a second person to review"],
  resolving: ["resolveThread", "a person to resolve a thread"],
  uploads: ["attach", "a file that a person has uploaded"],
  statuses: ["reportPendingStatus", "CI"],
  jobs: ["addFlakyJob", "CI"],
  queue: ["requireQueue", "a branch with a merge queue"],
  discussions: ["startDiscussion", "a discussion that a person has started"],
  projects: ["createProject", "a project"],
} as const satisfies Record<string, [keyof Scratch, string]>;

export type Need = Feature | keyof typeof MEANS;

/** Null if the case can run. */
export function whySkipped(
  needs: Need[] = [],
  scratch: Scratch,
  features: Features = scratch.forge.capabilities,
): string | null {
  const lacked = needs.find((need): need is Feature => need in FEATURE_NAMES && !features[need as Feature]);
  if (lacked) return `The forge has no ${FEATURE_NAMES[lacked]}.`;
  const missing = Object.entries(MEANS).find(
    ([need, [member]]) => needs.includes(need as Need) && !scratch[member],
  );
  return missing ? `It needs ${missing[1][1]}.` : null;
}
