export const VERBS = [
  "approve",
  "reject",
  "answer",
  "verifyAgain",
  "retry",
  "accept",
  "rollback",
  "abandon",
  "moreRounds",
  "startOver",
  "stop",
  "dismiss",
] as const;
/** `answer` and `startOver` need a text; `reject` may carry one, and `approve` must for a Critical plan. */
export type Verb = (typeof VERBS)[number];
