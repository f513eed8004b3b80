import { HOUR, MINUTE, type Capabilities } from "@checkweigh/domain";
import type { Lacking } from "./graphql/selections";

export const CAPABILITIES: Capabilities = {
  editHistory: true,
  subIssues: true,
  threads: true,
  queue: true,
  rerun: true,
  drafts: true,
  discussions: true,
  projects: true,
  closeReasons: true,
  apiCommits: true,
  ciPaths: [".github/workflows", ".github/actions"],
  closing: {
    keywords: ["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"],
    references: ["#", "GH-", "/issues/", "/pull/"],
  },
  writeLimits: [
    { most: 80, spanMs: MINUTE },
    { most: 500, spanMs: HOUR },
  ],
};

/** An older Enterprise Server shows that it has no sub-issues by refusing a query for them, and so does a token that may not read projects. */
export function capabilitiesWithout(lacking: Lacking): Capabilities {
  return { ...CAPABILITIES, subIssues: !lacking.has("subIssues"), projects: !lacking.has("projects") };
}
