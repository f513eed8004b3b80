import type { Feedback } from "../rules/prompts/feedback";
import type { Instant } from "../words/instant";

// What items and their repository tell each other about what follows a merge.

/** A merge that Checkweigh made. */
export interface OwnMerge {
  pull: number;
  title: string;
  base: string;
  /** The newest commit that it put on the base. */
  commit: string;
  /** Set if it may have put several there, as a rebase does: the digest of what they change together. */
  digest: string | null;
  /** The issues whose work it holds, each with its own pull request. A train has several. */
  issues: { issue: number; pull: number }[];
  /** The number of the train, if it was one. */
  train?: number;
  /** The merge rule that let it through with nobody asked. */
  rule: { id: string; message: string } | null;
  /** From the policy at the time, so that watching needs no reading of it. */
  ignoredChecks: string[];
  firstCheckBy: Instant;
  checksBy: Instant;
}

/** A check, and the newest commit of the base on which it was seen to fail. */
export interface Failure {
  name: string;
  sha: string;
}

/** Why merges that policy would let through are put to a person instead. */
export interface Brakes {
  bases: { name: string; why: string }[];
  rules: { id: string; why: string }[];
}

/** What an issue is told when its merge has been reverted. */
export interface Reversal extends Pick<OwnMerge, "train"> {
  pull: number;
  revertPull: number;
  base: string;
  checks: string[];
  /** The failed checks, with their logs. */
  failures: Feedback[];
  /** The base's commits before and after the merge. */
  from: string;
  to: string;
  /** The merge held other issues' work too. */
  isShared: boolean;
}
