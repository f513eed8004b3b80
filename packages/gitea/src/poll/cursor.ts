import { z } from "zod";

const Digests = z.record(z.string(), z.string());

export const Cursor = z.object({
  /** Its name and its default branch. */
  repository: z.string(),
  readyLabel: z.string(),
  openIssues: z.number(),
  /** Where the next poll's lists begin, by Gitea's clock. */
  since: z.number(),
  /** What those lists will hold that has been reported: issues by number, with when they changed, and comments. */
  issues: Digests,
  comments: z.array(z.number()),
  branches: Digests,
  /** By a pull request's number, and `base` for the default branch's checks. */
  watched: Digests,
});
export type Cursor = z.infer<typeof Cursor>;
