import { z } from "zod";
import { Mark } from "./feed";

const Digests = z.record(z.string(), z.string());

export const Cursor = z.object({
  repository: z.string(),
  readyLabel: z.string(),
  openIssues: z.number(),
  /** The numbers on the first page of updated issues. */
  listed: z.array(z.number()).optional(),
  issues: Mark,
  comments: Mark,
  /** By name. */
  branches: Digests,
  /** Watched pull requests by number, and the default branch's checks as `base`. */
  watched: Digests,
  discussions: z.object({ readAt: z.number(), updates: Mark, texts: Mark }).nullable(),
});
export type Cursor = z.infer<typeof Cursor>;

export function changedKeys(before: Record<string, string>, after: Record<string, string>): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
}
