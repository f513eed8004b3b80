import { MINUTE } from "@checkweigh/domain";
import { createMemo } from "../diff/memo";

/** Far shorter than a mirror must lie unused before any process may remove it. */
const TRUSTED_MS = MINUTE;
const MOST_TREES = 500;
/** A list of files can be long. */
const MOST_LISTS = 20;

/** What this process has lately seen in a mirror. Starting git costs far more than most of its answers. */
export class Known {
  readonly commits = new Set<string>();
  readonly trees = createMemo<string>(MOST_TREES);
  readonly usesLfs = createMemo<boolean>(MOST_TREES);
  readonly lfsFiles = createMemo<{ oid: string; size: number; path: string }[]>(MOST_LISTS);
  readonly gitlinks = createMemo<Map<string, string>>(MOST_TREES);
  private readonly since = Date.now();

  get isStale(): boolean {
    return Math.abs(Date.now() - this.since) > TRUSTED_MS;
  }
}
