import type { Instant } from "../instant";

/** What tells which checks a pull request's head should get, besides the branch's rules. */
export interface CheckSigns {
  /** The checks that ran on its earlier commits. */
  earlier: string[];
  /** Workflows whose run for the head ended before any job began. */
  emptyRuns: string[];
  /** When a check of the head last ended. Some checks start only once another has. */
  lastEndedAt: Instant | null;
  /** Other pull requests into the default branch, newest first. Not read for a draft, or while a check runs or is red. */
  recentPulls: RecentPull[];
}

export interface RecentPull {
  /** False for a draft, and for one that Checkweigh still has open: some of its checks may be yet to come. */
  isSettled: boolean;
  /** A name for each check on its head that was not skipped. */
  ran: string[];
  /** Where it changed files, as `areaOf` gives it. */
  areas: string[];
}

export const NO_CHECK_SIGNS: CheckSigns = { earlier: [], emptyRuns: [], lastEndedAt: null, recentPulls: [] };

/** A file's folder, at most two deep: about as fine as a CI system's path filters are. */
export function areaOf(path: string): string {
  return path.split("/").slice(0, -1).slice(0, 2).join("/");
}
