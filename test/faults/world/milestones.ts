/** What the laws are about. A run counts the seeds that reach each, so that none can go untried unnoticed. */
export const MILESTONES = [
  "trainMerged",
  "trainEjected",
  "queueMerged",
  "queueLeftForNo",
  "threadAnswered",
  "mergedOnReview",
  "approvedByComment",
  "askedAgain",
  "mergedAfterRewrite",
  "mergedIntoMovedFile",
  "rejectedWithReason",
  "rejectedWithoutReason",
  "noDuringStep",
  "todosKept",
  "commandAnswered",
  "errorReported",
  "checksPassedSaid",
  "testsPassedSaid",
  "mergedBesidePoison",
] as const;

export type Milestone = (typeof MILESTONES)[number];
